mg_tests(mg_encode render_helpers)
