mg_layer(render USES mg_content)
