<tileset tilewidth="64" tileheight="64"><tile id="2" type="wall"><image source="a.png"/></tile></tileset>
