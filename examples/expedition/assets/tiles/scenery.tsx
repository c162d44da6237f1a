<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="scenery" tilewidth="58" tileheight="62" tilecount="33" columns="0" objectalignment="bottom">
 <tile id="0" x="0" y="0" width="50" height="62">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="1" x="50" y="0" width="42" height="54">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="2" x="92" y="0" width="40" height="52">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="3" x="132" y="0" width="46" height="58">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="4" x="178" y="0" width="44" height="56">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="5" x="222" y="0" width="44" height="62">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="6" x="266" y="0" width="32" height="46">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="7" x="298" y="0" width="38" height="54">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="8" x="336" y="0" width="48" height="52">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="9" x="384" y="0" width="26" height="24">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="10" x="410" y="0" width="24" height="22">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="11" x="434" y="0" width="30" height="28">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="12" x="464" y="0" width="22" height="20">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="13" x="486" y="0" width="52" height="44">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="14" x="538" y="0" width="52" height="44">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="15" x="590" y="0" width="22" height="46">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="16" x="612" y="0" width="22" height="31">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="17" x="634" y="0" width="26" height="29">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="18" x="660" y="0" width="58" height="56">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="19" x="718" y="0" width="20" height="13">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="20" x="738" y="0" width="14" height="18">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="21" x="752" y="0" width="14" height="18">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="22" x="766" y="0" width="14" height="18">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="23" x="780" y="0" width="14" height="18">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="24" x="794" y="0" width="12" height="15">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="25" x="806" y="0" width="12" height="18">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="26" x="818" y="0" width="12" height="14">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="27" x="830" y="0" width="12" height="14">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="28" x="842" y="0" width="14" height="15">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="29" x="856" y="0" width="24" height="28">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
  <animation><frame tileid="29" duration="110"/><frame tileid="30" duration="110"/><frame tileid="31" duration="110"/><frame tileid="32" duration="110"/></animation>
 </tile>
 <tile id="30" x="880" y="0" width="24" height="28">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="31" x="904" y="0" width="24" height="28">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
 <tile id="32" x="928" y="0" width="24" height="28">
  <properties><property name="y_sort_offset" type="float" value="-8"/></properties>
  <image source="scenery.png" width="952" height="62"/>
 </tile>
</tileset>
