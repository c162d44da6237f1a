<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="beetle" tilewidth="24" tileheight="16" tilecount="5" columns="5" objectalignment="bottom">
 <image source="../sprites/beetle.png" width="120" height="16"/>
 <tile id="0" type="Beetle"/>
</tileset>
