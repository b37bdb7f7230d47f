mg_tests(mg_render)
