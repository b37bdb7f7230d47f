mg_tests(mg_map)
