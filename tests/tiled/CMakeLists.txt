mg_tests(encode_helpers)
set_tests_properties(tiled_editor PROPERTIES LABELS clients)
