<font><info size="12"/><common lineHeight="14" base="11"/>
<pages><page id="0" file="b.png"/><page id="1" file="none.png"/></pages>
<distanceField fieldType="msdf" distanceRange="4"/>
<chars><char id="65" x="1" y="1" width="8" height="9" xoffset="-2" yoffset="2" xadvance="7"/>
<char id="63" x="1" y="1" width="3" height="3" xadvance="7" page="1"/></chars>
<kernings><kerning first="65" second="63" amount="-1"/></kernings></font>
