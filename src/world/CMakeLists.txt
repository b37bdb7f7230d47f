mg_layer(world USES mg_map mg_noise)
