<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="fox" tilewidth="32" tileheight="32" tilecount="32" columns="32" objectalignment="bottom">
 <image source="../sprites/fox.png" width="1024" height="32"/>
 <tile id="0" type="Player"/>
</tileset>
