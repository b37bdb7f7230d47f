mg_tests(mg_service)
