mg_tests(mg_noise m)
