<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="coin" tilewidth="16" tileheight="16" tilecount="6" columns="6" objectalignment="bottom">
 <image source="../sprites/coin.png" width="96" height="16"/>
 <tile id="0" type="Coin"/>
</tileset>
