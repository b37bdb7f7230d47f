mg_layer(http USES mg_engine PkgConfig::MICROHTTPD)
