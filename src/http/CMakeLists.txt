mg_layer(http USES mg_service PkgConfig::MICROHTTPD)
