mg_layer(service USES mg_dungeon mg_encode mg_world Threads::Threads)
