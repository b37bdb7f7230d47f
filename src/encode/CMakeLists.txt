mg_layer(encode USES mg_render PkgConfig::DEFLATE PkgConfig::JANSSON PkgConfig::NETTLE PkgConfig::PNG)
