mg_layer(base USES PkgConfig::UTF8PROC PkgConfig::XXHASH)
