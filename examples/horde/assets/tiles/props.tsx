<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="48" tileheight="62" tilecount="29" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" x="0" y="0" width="48" height="58">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="48" width="12" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1" x="50" y="0" width="42" height="50">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="15" y="40" width="12" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" x="94" y="0" width="48" height="58">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="18" y="48" width="12" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" x="144" y="0" width="42" height="50">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="15" y="40" width="12" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" x="188" y="0" width="36" height="62">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="12.5" y="52" width="11" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" x="226" y="0" width="30" height="48">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="9.5" y="38" width="11" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" x="258" y="0" width="44" height="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="42" width="12" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" x="304" y="0" width="44" height="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="16" y="42" width="12" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8" x="350" y="0" width="24" height="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="10" width="16" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9" x="376" y="0" width="24" height="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="10" width="16" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="10" x="402" y="0" width="24" height="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="10" width="16" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11" x="428" y="0" width="14" height="17">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="9" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="12" x="444" y="0" width="14" height="19">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="11" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="13" x="460" y="0" width="14" height="14">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="6" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="14" x="476" y="0" width="14" height="15">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="7" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="15" x="492" y="0" width="14" height="18">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="10" width="8" height="6"/>
  </objectgroup>
 </tile>
 <tile id="16" x="508" y="0" width="16" height="24">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="16" width="10" height="6"/>
  </objectgroup>
 </tile>
 <tile id="17" x="526" y="0" width="12" height="15">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="7" width="6" height="6"/>
  </objectgroup>
 </tile>
 <tile id="18" x="540" y="0" width="20" height="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="36" width="14" height="8"/>
  </objectgroup>
 </tile>
 <tile id="19" x="562" y="0" width="20" height="22">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="12" width="14" height="8"/>
  </objectgroup>
 </tile>
 <tile id="20" x="584" y="0" width="20" height="34">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="24" width="14" height="8"/>
  </objectgroup>
 </tile>
 <tile id="21" x="606" y="0" width="20" height="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="36" width="14" height="8"/>
  </objectgroup>
 </tile>
 <tile id="22" x="628" y="0" width="32" height="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="30" width="24" height="10"/>
  </objectgroup>
 </tile>
 <tile id="23" x="662" y="0" width="32" height="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-6"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="25" width="26" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="24" x="696" y="0" width="36" height="26">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="10" width="32" height="13"/>
  </objectgroup>
 </tile>
 <tile id="25" x="734" y="0" width="36" height="32">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-4"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="16" width="32" height="13"/>
  </objectgroup>
 </tile>
 <tile id="26" x="772" y="0" width="32" height="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="12" width="32" height="6"/>
  </objectgroup>
 </tile>
 <tile id="27" x="806" y="0" width="18" height="12">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="2" y="4" width="14" height="6"/>
  </objectgroup>
 </tile>
 <tile id="28" x="826" y="0" width="16" height="13">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="y_sort_offset" type="float" value="-3"/>
  </properties>
  <image source="props.png" width="842" height="62"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="5" width="10" height="6"/>
  </objectgroup>
 </tile>
</tileset>
