mg_layer(engine USES mg_service)
