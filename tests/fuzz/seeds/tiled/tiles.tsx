<tileset name="t" tilewidth="16" tileheight="16" tilecount="2" columns="0" objectalignment="bottom">
 <tileoffset x="1" y="-2"/>
 <tile id="0" type="solid" x="0" y="0" width="8" height="8"><image source="a.png" width="64" height="64"/>
  <objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup>
 </tile>
 <tile id="5"><image source="gone.png" trans="ff00ff"/>
  <animation><frame tileid="0" duration="50"/><frame tileid="5" duration="0"/></animation>
 </tile>
</tileset>
