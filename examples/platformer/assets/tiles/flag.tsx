<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="flag" tilewidth="48" tileheight="64" tilecount="6" columns="6" objectalignment="bottom">
 <image source="../sprites/flag.png" width="288" height="64"/>
 <tile id="0" type="Goal"/>
</tileset>
