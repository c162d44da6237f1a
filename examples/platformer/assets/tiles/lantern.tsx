<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="lantern" tilewidth="40" tileheight="48" tilecount="3" columns="3" objectalignment="bottom">
 <image source="../sprites/lantern.png" width="120" height="48"/>
 <tile id="0" type="Checkpoint"/>
</tileset>
