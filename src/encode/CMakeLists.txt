pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)

mg_layer(encode USES mg_render PkgConfig::DEFLATE PkgConfig::JANSSON PkgConfig::MINIZIP PkgConfig::NETTLE
    PkgConfig::PNG)
