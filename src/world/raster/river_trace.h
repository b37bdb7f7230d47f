/* Which cells a stretch of river covers. */
#pragma once

#include "world/features/course.h"
#include "world/raster/canvas.h"

/* The dabs that paint a stretch of river, and the brush for them, which is kept from one call to the next. */
int32_t mg_trace_river(const mg_canvas *canvas, const mg_stretch *stretch, mg_brush *brush,
                       mg_point points[MG_TRACE_MAX]);
