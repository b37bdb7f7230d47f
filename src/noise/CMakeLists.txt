mg_layer(noise USES mg_base)
