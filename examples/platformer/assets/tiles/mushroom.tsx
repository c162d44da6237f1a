<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="mushroom" tilewidth="24" tileheight="24" tilecount="7" columns="7" objectalignment="bottom">
 <image source="../sprites/mushroom.png" width="168" height="24"/>
 <tile id="6" type="Spring"/>
</tileset>
