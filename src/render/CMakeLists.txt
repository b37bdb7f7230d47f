mg_layer(render USES mg_map)
