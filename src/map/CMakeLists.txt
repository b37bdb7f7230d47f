mg_layer(map USES mg_base)
