<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="props" tilewidth="32" tileheight="48" tilecount="22" columns="11">
 <tileoffset x="-8" y="0" />
 <image source="props.png" width="352" height="96" />
 <tile id="0" type="tree">
  <properties>
   <property name="b_tile" type="int" value="11" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="40" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="1" type="tree">
  <properties>
   <property name="b_tile" type="int" value="12" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="40" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="tree">
  <properties>
   <property name="b_tile" type="int" value="13" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="40" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="tree">
  <properties>
   <property name="b_tile" type="int" value="14" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="40" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="tree">
  <properties>
   <property name="b_tile" type="int" value="15" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="40" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="tree">
  <properties>
   <property name="b_tile" type="int" value="16" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="40" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="tree">
  <properties>
   <property name="b_tile" type="int" value="17" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="11" y="40" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <properties>
   <property name="b_tile" type="int" value="18" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="b_tile" type="int" value="19" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="b_tile" type="int" value="20" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="b_tile" type="int" value="21" />
  </properties>
 </tile>
</tileset>
