<?xml version="1.0" encoding="UTF-8"?>
<tileset name="t" tilewidth="8" tileheight="8" margin="1" spacing="1">
 <image source="./b/../a.png" trans="ff00ff"/>
 <terraintypes><terrain name="floor"/><terrain name="door"/></terraintypes>
 <tile id="3" type="floor" probability="0.5" terrain="0,0,,1"/><tile id="40" class="floor"/>
 <wangsets><wangset name="wall" type="mixed" tile="2"><wangcolor name="wall"/>
  <wangtile tileid="41" wangid="1,1,1,0,0,0,0,0"/><wangtile tileid="42" wangid="1,1,1,1,1,1,1,1"/>
 </wangset></wangsets>
</tileset>
