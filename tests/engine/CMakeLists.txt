mg_tests(mg_engine)
set_tests_properties(engine_cache engine_engine engine_pool PROPERTIES LABELS threads)
