mg_layer(dungeon USES mg_content)
