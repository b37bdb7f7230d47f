mg_tests(mg_world)
