mg_layer(world USES mg_content mg_map mg_noise)
