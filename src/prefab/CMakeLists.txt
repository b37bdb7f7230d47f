mg_layer(prefab USES mg_map PkgConfig::DEFLATE PkgConfig::JANSSON)
