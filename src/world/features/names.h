/* Place names, put together from parts that are each easy to say. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void mg_name_city(uint64_t random, char *name, size_t size);

/* A name and one of the nouns, such as "Harlewen Grotto". */
enum { MG_NOUN_CHOICES = 3 };
void mg_name_site(uint64_t random, const char *const nouns[MG_NOUN_CHOICES], char *name, size_t size);
