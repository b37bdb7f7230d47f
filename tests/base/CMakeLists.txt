mg_tests(mg_base)
