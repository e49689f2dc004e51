<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ruins" tilewidth="16" tileheight="16" tilecount="552" columns="24">
 <image source="../art/ruins.png" width="384" height="368" />
 <tile id="0" type="terrain 0">
  <properties>
   <property name="b_tile" type="int" value="312" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1" type="terrain 1">
  <properties>
   <property name="b_tile" type="int" value="313" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="2" type="terrain 4">
  <properties>
   <property name="b_tile" type="int" value="314" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="3" type="terrain 5">
  <properties>
   <property name="b_tile" type="int" value="315" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="4" type="terrain 7">
  <properties>
   <property name="b_tile" type="int" value="316" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="5" type="terrain 16">
  <properties>
   <property name="b_tile" type="int" value="317" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="6" type="terrain 17">
  <properties>
   <property name="b_tile" type="int" value="318" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="7" type="terrain 17">
  <properties>
   <property name="b_tile" type="int" value="319" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="8" type="terrain 17">
  <properties>
   <property name="b_tile" type="int" value="320" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="9" type="terrain 17">
  <properties>
   <property name="b_tile" type="int" value="321" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="10" type="terrain 20">
  <properties>
   <property name="b_tile" type="int" value="322" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="11" type="terrain 21">
  <properties>
   <property name="b_tile" type="int" value="323" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="12" type="terrain 23">
  <properties>
   <property name="b_tile" type="int" value="324" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="13" type="terrain 28">
  <properties>
   <property name="b_tile" type="int" value="325" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="14" type="terrain 29">
  <properties>
   <property name="b_tile" type="int" value="326" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="15" type="terrain 31">
  <properties>
   <property name="b_tile" type="int" value="327" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="16" type="terrain 31">
  <properties>
   <property name="b_tile" type="int" value="328" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="17" type="terrain 31">
  <properties>
   <property name="b_tile" type="int" value="329" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="18" type="terrain 31">
  <properties>
   <property name="b_tile" type="int" value="330" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="19" type="terrain 64">
  <properties>
   <property name="b_tile" type="int" value="331" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="20" type="terrain 65">
  <properties>
   <property name="b_tile" type="int" value="332" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="21" type="terrain 68">
  <properties>
   <property name="b_tile" type="int" value="333" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="22" type="terrain 68">
  <properties>
   <property name="b_tile" type="int" value="334" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="23" type="terrain 68">
  <properties>
   <property name="b_tile" type="int" value="335" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="24" type="terrain 68">
  <properties>
   <property name="b_tile" type="int" value="336" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="25" type="terrain 69">
  <properties>
   <property name="b_tile" type="int" value="337" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="26" type="terrain 71">
  <properties>
   <property name="b_tile" type="int" value="338" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="27" type="terrain 80">
  <properties>
   <property name="b_tile" type="int" value="339" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="28" type="terrain 81">
  <properties>
   <property name="b_tile" type="int" value="340" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="29" type="terrain 84">
  <properties>
   <property name="b_tile" type="int" value="341" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="30" type="terrain 85">
  <properties>
   <property name="b_tile" type="int" value="342" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="31" type="terrain 87">
  <properties>
   <property name="b_tile" type="int" value="343" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="32" type="terrain 92">
  <properties>
   <property name="b_tile" type="int" value="344" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="33" type="terrain 93">
  <properties>
   <property name="b_tile" type="int" value="345" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="34" type="terrain 95">
  <properties>
   <property name="b_tile" type="int" value="346" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="35" type="terrain 112">
  <properties>
   <property name="b_tile" type="int" value="347" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="36" type="terrain 113">
  <properties>
   <property name="b_tile" type="int" value="348" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="37" type="terrain 116">
  <properties>
   <property name="b_tile" type="int" value="349" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="38" type="terrain 117">
  <properties>
   <property name="b_tile" type="int" value="350" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="39" type="terrain 119">
  <properties>
   <property name="b_tile" type="int" value="351" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="40" type="terrain 124">
  <properties>
   <property name="b_tile" type="int" value="352" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="41" type="terrain 124">
  <properties>
   <property name="b_tile" type="int" value="353" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="42" type="terrain 124">
  <properties>
   <property name="b_tile" type="int" value="354" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="43" type="terrain 124">
  <properties>
   <property name="b_tile" type="int" value="355" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="44" type="terrain 125">
  <properties>
   <property name="b_tile" type="int" value="356" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="45" type="terrain 127">
  <properties>
   <property name="b_tile" type="int" value="357" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="46" type="terrain 193">
  <properties>
   <property name="b_tile" type="int" value="358" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="47" type="terrain 197">
  <properties>
   <property name="b_tile" type="int" value="359" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="48" type="terrain 199">
  <properties>
   <property name="b_tile" type="int" value="360" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="49" type="terrain 199">
  <properties>
   <property name="b_tile" type="int" value="361" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="50" type="terrain 199">
  <properties>
   <property name="b_tile" type="int" value="362" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="51" type="terrain 199">
  <properties>
   <property name="b_tile" type="int" value="363" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="52" type="terrain 209">
  <properties>
   <property name="b_tile" type="int" value="364" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="53" type="terrain 213">
  <properties>
   <property name="b_tile" type="int" value="365" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="54" type="terrain 215">
  <properties>
   <property name="b_tile" type="int" value="366" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="55" type="terrain 221">
  <properties>
   <property name="b_tile" type="int" value="367" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="56" type="terrain 223">
  <properties>
   <property name="b_tile" type="int" value="368" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="57" type="terrain 241">
  <properties>
   <property name="b_tile" type="int" value="369" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="58" type="terrain 241">
  <properties>
   <property name="b_tile" type="int" value="370" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="59" type="terrain 241">
  <properties>
   <property name="b_tile" type="int" value="371" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="60" type="terrain 241">
  <properties>
   <property name="b_tile" type="int" value="372" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="61" type="terrain 245">
  <properties>
   <property name="b_tile" type="int" value="373" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="62" type="terrain 247">
  <properties>
   <property name="b_tile" type="int" value="374" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="63" type="terrain 253">
  <properties>
   <property name="b_tile" type="int" value="375" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="64" type="deep" probability="50">
  <properties>
   <property name="b_tile" type="int" value="376" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="65" type="deep" probability="12">
  <properties>
   <property name="b_tile" type="int" value="377" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="66" type="deep" probability="8">
  <properties>
   <property name="b_tile" type="int" value="378" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="67" type="deep" probability="8">
  <properties>
   <property name="b_tile" type="int" value="379" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="68" type="deep">
  <properties>
   <property name="b_tile" type="int" value="380" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="69" type="deep">
  <properties>
   <property name="b_tile" type="int" value="381" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="70" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="382" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="71" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="383" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="72" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="384" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="73" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="385" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="74" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="386" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="75" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="387" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="76" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="388" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="77" type="shallow">
  <properties>
   <property name="b_tile" type="int" value="389" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="78" type="block a 0">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="79" type="block a 1">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="80" type="block a 4">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="81" type="block a 5">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="82" type="block a 16">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="83" type="block a 17">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="84" type="block a 20">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="85" type="block a 21">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="86" type="block a 64">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="87" type="block a 65">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="88" type="block a 68">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="89" type="block a 69">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="90" type="block a 80">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="91" type="block a 81">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="92" type="block a 84">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="93" type="block a 85">
  <properties>
   <property name="reality" value="a" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="94" type="ghost a 0">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="95" type="ghost a 1">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="96" type="ghost a 4">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="97" type="ghost a 5">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="98" type="ghost a 16">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="99" type="ghost a 17">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="100" type="ghost a 20">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="101" type="ghost a 21">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="102" type="ghost a 64">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="103" type="ghost a 65">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="104" type="ghost a 68">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="105" type="ghost a 69">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="106" type="ghost a 80">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="107" type="ghost a 81">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="108" type="ghost a 84">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="109" type="ghost a 85">
  <properties>
   <property name="reality" value="b" />
  </properties>
 </tile>
 <tile id="110" type="block b 0">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="111" type="block b 1">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="112" type="block b 4">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="113" type="block b 5">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="114" type="block b 16">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="115" type="block b 17">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="116" type="block b 20">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="117" type="block b 21">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="118" type="block b 64">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="119" type="block b 65">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="120" type="block b 68">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="121" type="block b 69">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="122" type="block b 80">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="123" type="block b 81">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="124" type="block b 84">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="125" type="block b 85">
  <properties>
   <property name="reality" value="b" />
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="126" type="ghost b 0">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="127" type="ghost b 1">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="128" type="ghost b 4">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="129" type="ghost b 5">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="130" type="ghost b 16">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="131" type="ghost b 17">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="132" type="ghost b 20">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="133" type="ghost b 21">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="134" type="ghost b 64">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="135" type="ghost b 65">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="136" type="ghost b 68">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="137" type="ghost b 69">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="138" type="ghost b 80">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="139" type="ghost b 81">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="140" type="ghost b 84">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="141" type="ghost b 85">
  <properties>
   <property name="reality" value="a" />
  </properties>
 </tile>
 <tile id="142" type="ledge left">
  <properties>
   <property name="b_tile" type="int" value="390" />
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="143" type="ledge middle">
  <properties>
   <property name="b_tile" type="int" value="391" />
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="144" type="ledge right">
  <properties>
   <property name="b_tile" type="int" value="392" />
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="145" type="ledge single">
  <properties>
   <property name="b_tile" type="int" value="393" />
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="146" type="spikes">
  <properties>
   <property name="b_glow" type="color" value="#ffff5a78" />
   <property name="b_tile" type="int" value="394" />
   <property name="hazard" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="147" type="phase">
  <properties>
   <property name="b_tile" type="int" value="395" />
   <property name="phase" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="147" duration="140" />
   <frame tileid="148" duration="140" />
   <frame tileid="149" duration="140" />
   <frame tileid="150" duration="140" />
  </animation>
 </tile>
 <tile id="148">
  <properties>
   <property name="phase" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="phase" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="phase" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="151" type="wall 0">
  <properties>
   <property name="b_tile" type="int" value="399" />
  </properties>
 </tile>
 <tile id="152" type="wall 1">
  <properties>
   <property name="b_tile" type="int" value="400" />
  </properties>
 </tile>
 <tile id="153" type="wall 4">
  <properties>
   <property name="b_tile" type="int" value="401" />
  </properties>
 </tile>
 <tile id="154" type="wall 5">
  <properties>
   <property name="b_tile" type="int" value="402" />
  </properties>
 </tile>
 <tile id="155" type="wall 16">
  <properties>
   <property name="b_tile" type="int" value="403" />
  </properties>
 </tile>
 <tile id="156" type="wall 17">
  <properties>
   <property name="b_tile" type="int" value="404" />
  </properties>
 </tile>
 <tile id="157" type="wall 20">
  <properties>
   <property name="b_tile" type="int" value="405" />
  </properties>
 </tile>
 <tile id="158" type="wall 21">
  <properties>
   <property name="b_tile" type="int" value="406" />
  </properties>
 </tile>
 <tile id="159" type="wall 64">
  <properties>
   <property name="b_tile" type="int" value="407" />
  </properties>
 </tile>
 <tile id="160" type="wall 65">
  <properties>
   <property name="b_tile" type="int" value="408" />
  </properties>
 </tile>
 <tile id="161" type="wall 68">
  <properties>
   <property name="b_tile" type="int" value="409" />
  </properties>
 </tile>
 <tile id="162" type="wall 69">
  <properties>
   <property name="b_tile" type="int" value="410" />
  </properties>
 </tile>
 <tile id="163" type="wall 80">
  <properties>
   <property name="b_tile" type="int" value="411" />
  </properties>
 </tile>
 <tile id="164" type="wall 81">
  <properties>
   <property name="b_tile" type="int" value="412" />
  </properties>
 </tile>
 <tile id="165" type="wall 84">
  <properties>
   <property name="b_tile" type="int" value="413" />
  </properties>
 </tile>
 <tile id="166" type="wall 85">
  <properties>
   <property name="b_tile" type="int" value="414" />
  </properties>
 </tile>
 <tile id="167" type="wall 85">
  <properties>
   <property name="b_tile" type="int" value="415" />
  </properties>
 </tile>
 <tile id="168" type="wall 85">
  <properties>
   <property name="b_tile" type="int" value="416" />
  </properties>
 </tile>
 <tile id="169" type="wall 85">
  <properties>
   <property name="b_tile" type="int" value="417" />
  </properties>
 </tile>
 <tile id="170" type="turf 0 0 0">
  <properties>
   <property name="b_tile" type="int" value="418" />
  </properties>
 </tile>
 <tile id="171" type="turf 1 0 0">
  <properties>
   <property name="b_tile" type="int" value="419" />
  </properties>
 </tile>
 <tile id="172" type="turf 2 0 0">
  <properties>
   <property name="b_tile" type="int" value="420" />
  </properties>
  <animation>
   <frame tileid="172" duration="280" />
   <frame tileid="173" duration="280" />
   <frame tileid="174" duration="280" />
   <frame tileid="175" duration="280" />
  </animation>
 </tile>
 <tile id="176" type="turf 3 0 0">
  <properties>
   <property name="b_tile" type="int" value="421" />
  </properties>
  <animation>
   <frame tileid="176" duration="280" />
   <frame tileid="177" duration="280" />
   <frame tileid="178" duration="280" />
   <frame tileid="179" duration="280" />
  </animation>
 </tile>
 <tile id="180" type="turf 4 0 0">
  <properties>
   <property name="b_tile" type="int" value="422" />
  </properties>
  <animation>
   <frame tileid="180" duration="280" />
   <frame tileid="181" duration="280" />
   <frame tileid="182" duration="280" />
   <frame tileid="183" duration="280" />
  </animation>
 </tile>
 <tile id="184" type="front 0 0 0">
  <properties>
   <property name="b_tile" type="int" value="423" />
  </properties>
 </tile>
 <tile id="185" type="front 1 0 0">
  <properties>
   <property name="b_tile" type="int" value="424" />
  </properties>
 </tile>
 <tile id="186" type="small 0 0 0">
  <properties>
   <property name="b_tile" type="int" value="425" />
  </properties>
 </tile>
 <tile id="187" type="small 1 0 0">
  <properties>
   <property name="b_tile" type="int" value="426" />
  </properties>
 </tile>
 <tile id="188" type="small 2 0 0">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
   <property name="b_tile" type="int" value="427" />
  </properties>
  <animation>
   <frame tileid="188" duration="280" />
   <frame tileid="189" duration="280" />
   <frame tileid="190" duration="280" />
   <frame tileid="191" duration="280" />
  </animation>
 </tile>
 <tile id="189">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
  </properties>
 </tile>
 <tile id="190">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
  </properties>
 </tile>
 <tile id="192" type="small 3 0 0">
  <properties>
   <property name="b_tile" type="int" value="431" />
  </properties>
 </tile>
 <tile id="193" type="large 0 0 0">
  <properties>
   <property name="b_tile" type="int" value="432" />
  </properties>
 </tile>
 <tile id="194" type="large 0 0 1">
  <properties>
   <property name="b_tile" type="int" value="433" />
  </properties>
 </tile>
 <tile id="195" type="large 1 0 0">
  <properties>
   <property name="b_tile" type="int" value="434" />
  </properties>
 </tile>
 <tile id="196" type="large 1 0 1">
  <properties>
   <property name="b_tile" type="int" value="435" />
  </properties>
 </tile>
 <tile id="197" type="large 1 0 2">
  <properties>
   <property name="b_tile" type="int" value="436" />
  </properties>
 </tile>
 <tile id="198" type="large 2 0 0">
  <properties>
   <property name="b_tile" type="int" value="437" />
  </properties>
 </tile>
 <tile id="199" type="large 2 1 0">
  <properties>
   <property name="b_tile" type="int" value="438" />
  </properties>
 </tile>
 <tile id="200" type="large 3 0 0">
  <properties>
   <property name="b_tile" type="int" value="439" />
  </properties>
 </tile>
 <tile id="201" type="large 3 1 0">
  <properties>
   <property name="b_tile" type="int" value="440" />
  </properties>
 </tile>
 <tile id="202" type="large 4 0 0">
  <properties>
   <property name="b_tile" type="int" value="441" />
  </properties>
 </tile>
 <tile id="203" type="large 4 1 0">
  <properties>
   <property name="b_tile" type="int" value="442" />
  </properties>
 </tile>
 <tile id="204" type="large 4 0 1">
  <properties>
   <property name="b_tile" type="int" value="443" />
  </properties>
 </tile>
 <tile id="205" type="large 4 1 1">
  <properties>
   <property name="b_tile" type="int" value="444" />
  </properties>
 </tile>
 <tile id="206" type="large 5 0 0">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="445" />
  </properties>
  <animation>
   <frame tileid="206" duration="280" />
   <frame tileid="207" duration="280" />
   <frame tileid="208" duration="280" />
   <frame tileid="209" duration="280" />
  </animation>
 </tile>
 <tile id="207">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="208">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="210" type="large 5 1 0">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="449" />
  </properties>
  <animation>
   <frame tileid="210" duration="280" />
   <frame tileid="211" duration="280" />
   <frame tileid="212" duration="280" />
   <frame tileid="213" duration="280" />
  </animation>
 </tile>
 <tile id="211">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="212">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="213">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="214" type="large 5 0 1">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="453" />
  </properties>
  <animation>
   <frame tileid="214" duration="280" />
   <frame tileid="215" duration="280" />
   <frame tileid="216" duration="280" />
   <frame tileid="217" duration="280" />
  </animation>
 </tile>
 <tile id="215">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="216">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="217">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="218" type="large 5 1 1">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="457" />
  </properties>
  <animation>
   <frame tileid="218" duration="280" />
   <frame tileid="219" duration="280" />
   <frame tileid="220" duration="280" />
   <frame tileid="221" duration="280" />
  </animation>
 </tile>
 <tile id="219">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="220">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="221">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="222" type="large 5 0 2">
  <properties>
   <property name="b_tile" type="int" value="461" />
  </properties>
  <animation>
   <frame tileid="222" duration="280" />
   <frame tileid="223" duration="280" />
   <frame tileid="224" duration="280" />
   <frame tileid="225" duration="280" />
  </animation>
 </tile>
 <tile id="226" type="large 5 1 2">
  <properties>
   <property name="b_tile" type="int" value="465" />
  </properties>
  <animation>
   <frame tileid="226" duration="280" />
   <frame tileid="227" duration="280" />
   <frame tileid="228" duration="280" />
   <frame tileid="229" duration="280" />
  </animation>
 </tile>
 <tile id="230" type="fringe 0 0 0">
  <properties>
   <property name="b_tile" type="int" value="469" />
  </properties>
 </tile>
 <tile id="231" type="fringe 1 0 0">
  <properties>
   <property name="b_tile" type="int" value="470" />
  </properties>
 </tile>
 <tile id="232" type="fringe 2 0 0">
  <properties>
   <property name="b_tile" type="int" value="471" />
  </properties>
 </tile>
 <tile id="233" type="hanging 0 0 0">
  <properties>
   <property name="b_tile" type="int" value="472" />
  </properties>
  <animation>
   <frame tileid="233" duration="280" />
   <frame tileid="234" duration="280" />
   <frame tileid="235" duration="280" />
   <frame tileid="236" duration="280" />
  </animation>
 </tile>
 <tile id="237" type="hanging 1 0 0">
  <properties>
   <property name="b_tile" type="int" value="476" />
  </properties>
  <animation>
   <frame tileid="237" duration="280" />
   <frame tileid="238" duration="280" />
   <frame tileid="239" duration="280" />
   <frame tileid="240" duration="280" />
  </animation>
 </tile>
 <tile id="241" type="hanging 1 0 1">
  <properties>
   <property name="b_tile" type="int" value="480" />
  </properties>
  <animation>
   <frame tileid="241" duration="280" />
   <frame tileid="242" duration="280" />
   <frame tileid="243" duration="280" />
   <frame tileid="244" duration="280" />
  </animation>
 </tile>
 <tile id="245" type="hanging 2 0 0">
  <properties>
   <property name="b_tile" type="int" value="484" />
  </properties>
 </tile>
 <tile id="246" type="hanging 2 0 1">
  <properties>
   <property name="b_tile" type="int" value="485" />
  </properties>
  <animation>
   <frame tileid="246" duration="280" />
   <frame tileid="247" duration="280" />
   <frame tileid="248" duration="280" />
   <frame tileid="249" duration="280" />
  </animation>
 </tile>
 <tile id="250" type="hanging 2 0 2">
  <properties>
   <property name="b_tile" type="int" value="489" />
  </properties>
  <animation>
   <frame tileid="250" duration="280" />
   <frame tileid="251" duration="280" />
   <frame tileid="252" duration="280" />
   <frame tileid="253" duration="280" />
  </animation>
 </tile>
 <tile id="254" type="hanging 3 0 0">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="493" />
  </properties>
  <animation>
   <frame tileid="254" duration="280" />
   <frame tileid="255" duration="280" />
   <frame tileid="256" duration="280" />
   <frame tileid="257" duration="280" />
  </animation>
 </tile>
 <tile id="255">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="257">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="258" type="hanging 3 1 0">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="497" />
  </properties>
  <animation>
   <frame tileid="258" duration="280" />
   <frame tileid="259" duration="280" />
   <frame tileid="260" duration="280" />
   <frame tileid="261" duration="280" />
  </animation>
 </tile>
 <tile id="259">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="261">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="262" type="hanging 3 0 1">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="501" />
  </properties>
  <animation>
   <frame tileid="262" duration="280" />
   <frame tileid="263" duration="280" />
   <frame tileid="264" duration="280" />
   <frame tileid="265" duration="280" />
  </animation>
 </tile>
 <tile id="263">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="266" type="hanging 3 1 1">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="505" />
  </properties>
  <animation>
   <frame tileid="266" duration="280" />
   <frame tileid="267" duration="280" />
   <frame tileid="268" duration="280" />
   <frame tileid="269" duration="280" />
  </animation>
 </tile>
 <tile id="267">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="269">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="270" type="mural 0 0 0">
  <properties>
   <property name="b_tile" type="int" value="509" />
  </properties>
 </tile>
 <tile id="271" type="mural 0 0 1">
  <properties>
   <property name="b_tile" type="int" value="510" />
  </properties>
 </tile>
 <tile id="272" type="mural 1 0 0">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="511" />
  </properties>
  <animation>
   <frame tileid="272" duration="280" />
   <frame tileid="273" duration="280" />
   <frame tileid="274" duration="280" />
   <frame tileid="275" duration="280" />
  </animation>
 </tile>
 <tile id="273">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="276" type="mural 1 1 0">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="515" />
  </properties>
  <animation>
   <frame tileid="276" duration="280" />
   <frame tileid="277" duration="280" />
   <frame tileid="278" duration="280" />
   <frame tileid="279" duration="280" />
  </animation>
 </tile>
 <tile id="277">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="278">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="280" type="mural 1 0 1">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="519" />
  </properties>
  <animation>
   <frame tileid="280" duration="280" />
   <frame tileid="281" duration="280" />
   <frame tileid="282" duration="280" />
   <frame tileid="283" duration="280" />
  </animation>
 </tile>
 <tile id="281">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="284" type="mural 1 1 1">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
   <property name="b_tile" type="int" value="523" />
  </properties>
  <animation>
   <frame tileid="284" duration="280" />
   <frame tileid="285" duration="280" />
   <frame tileid="286" duration="280" />
   <frame tileid="287" duration="280" />
  </animation>
 </tile>
 <tile id="285">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="288" type="mural 2 0 0">
  <properties>
   <property name="b_tile" type="int" value="527" />
  </properties>
 </tile>
 <tile id="289" type="mural 2 1 0">
  <properties>
   <property name="b_tile" type="int" value="528" />
  </properties>
 </tile>
 <tile id="290" type="mural 2 0 1">
  <properties>
   <property name="b_tile" type="int" value="529" />
  </properties>
 </tile>
 <tile id="291" type="mural 2 1 1">
  <properties>
   <property name="b_tile" type="int" value="530" />
  </properties>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="329">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="330">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="360">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="363">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="364">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="368">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="369">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="371">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="373">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="374">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="377">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="378">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="379">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="381">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="383">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="384">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="385">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="387">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="388">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="389">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="390">
  <properties>
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="391">
  <properties>
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="392">
  <properties>
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="393">
  <properties>
   <property name="platform" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="b_glow" type="color" value="#ffff5a78" />
   <property name="hazard" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="395">
  <properties>
   <property name="phase" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="395" duration="140" />
   <frame tileid="396" duration="140" />
   <frame tileid="397" duration="140" />
   <frame tileid="398" duration="140" />
  </animation>
 </tile>
 <tile id="396">
  <properties>
   <property name="phase" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="397">
  <properties>
   <property name="phase" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="398">
  <properties>
   <property name="phase" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="427">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
  </properties>
  <animation>
   <frame tileid="427" duration="280" />
   <frame tileid="428" duration="280" />
   <frame tileid="429" duration="280" />
   <frame tileid="430" duration="280" />
  </animation>
 </tile>
 <tile id="428">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
  </properties>
 </tile>
 <tile id="429">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
  </properties>
 </tile>
 <tile id="430">
  <properties>
   <property name="b_glow" type="color" value="#907fd6ff" />
  </properties>
 </tile>
 <tile id="445">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="445" duration="280" />
   <frame tileid="446" duration="280" />
   <frame tileid="447" duration="280" />
   <frame tileid="448" duration="280" />
  </animation>
 </tile>
 <tile id="446">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="447">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="448">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="449">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="449" duration="280" />
   <frame tileid="450" duration="280" />
   <frame tileid="451" duration="280" />
   <frame tileid="452" duration="280" />
  </animation>
 </tile>
 <tile id="450">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="451">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="452">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="453">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="453" duration="280" />
   <frame tileid="454" duration="280" />
   <frame tileid="455" duration="280" />
   <frame tileid="456" duration="280" />
  </animation>
 </tile>
 <tile id="454">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="455">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="456">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="457">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="457" duration="280" />
   <frame tileid="458" duration="280" />
   <frame tileid="459" duration="280" />
   <frame tileid="460" duration="280" />
  </animation>
 </tile>
 <tile id="458">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="459">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="460">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="461">
  <animation>
   <frame tileid="461" duration="280" />
   <frame tileid="462" duration="280" />
   <frame tileid="463" duration="280" />
   <frame tileid="464" duration="280" />
  </animation>
 </tile>
 <tile id="465">
  <animation>
   <frame tileid="465" duration="280" />
   <frame tileid="466" duration="280" />
   <frame tileid="467" duration="280" />
   <frame tileid="468" duration="280" />
  </animation>
 </tile>
 <tile id="472">
  <animation>
   <frame tileid="472" duration="280" />
   <frame tileid="473" duration="280" />
   <frame tileid="474" duration="280" />
   <frame tileid="475" duration="280" />
  </animation>
 </tile>
 <tile id="476">
  <animation>
   <frame tileid="476" duration="280" />
   <frame tileid="477" duration="280" />
   <frame tileid="478" duration="280" />
   <frame tileid="479" duration="280" />
  </animation>
 </tile>
 <tile id="480">
  <animation>
   <frame tileid="480" duration="280" />
   <frame tileid="481" duration="280" />
   <frame tileid="482" duration="280" />
   <frame tileid="483" duration="280" />
  </animation>
 </tile>
 <tile id="485">
  <animation>
   <frame tileid="485" duration="280" />
   <frame tileid="486" duration="280" />
   <frame tileid="487" duration="280" />
   <frame tileid="488" duration="280" />
  </animation>
 </tile>
 <tile id="489">
  <animation>
   <frame tileid="489" duration="280" />
   <frame tileid="490" duration="280" />
   <frame tileid="491" duration="280" />
   <frame tileid="492" duration="280" />
  </animation>
 </tile>
 <tile id="493">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="493" duration="280" />
   <frame tileid="494" duration="280" />
   <frame tileid="495" duration="280" />
   <frame tileid="496" duration="280" />
  </animation>
 </tile>
 <tile id="494">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="495">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="496">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="497">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="497" duration="280" />
   <frame tileid="498" duration="280" />
   <frame tileid="499" duration="280" />
   <frame tileid="500" duration="280" />
  </animation>
 </tile>
 <tile id="498">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="499">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="500">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="501">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="501" duration="280" />
   <frame tileid="502" duration="280" />
   <frame tileid="503" duration="280" />
   <frame tileid="504" duration="280" />
  </animation>
 </tile>
 <tile id="502">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="503">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="504">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="505">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="505" duration="280" />
   <frame tileid="506" duration="280" />
   <frame tileid="507" duration="280" />
   <frame tileid="508" duration="280" />
  </animation>
 </tile>
 <tile id="506">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="507">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="508">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="511">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="511" duration="280" />
   <frame tileid="512" duration="280" />
   <frame tileid="513" duration="280" />
   <frame tileid="514" duration="280" />
  </animation>
 </tile>
 <tile id="512">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="513">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="514">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="515">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="515" duration="280" />
   <frame tileid="516" duration="280" />
   <frame tileid="517" duration="280" />
   <frame tileid="518" duration="280" />
  </animation>
 </tile>
 <tile id="516">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="517">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="518">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="519">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="519" duration="280" />
   <frame tileid="520" duration="280" />
   <frame tileid="521" duration="280" />
   <frame tileid="522" duration="280" />
  </animation>
 </tile>
 <tile id="520">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="521">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="522">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="523">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
  <animation>
   <frame tileid="523" duration="280" />
   <frame tileid="524" duration="280" />
   <frame tileid="525" duration="280" />
   <frame tileid="526" duration="280" />
  </animation>
 </tile>
 <tile id="524">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="525">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <tile id="526">
  <properties>
   <property name="b_glow" type="color" value="#ffe6fbff" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="terrain" type="mixed" tile="0">
   <wangcolor name="ground" color="#f7d791" tile="0" probability="1" />
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="7" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="8" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="9" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="10" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="11" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="12" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="13" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="14" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="15" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="16" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="17" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="18" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="19" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="20" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="21" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="22" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="23" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="24" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="25" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="26" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="27" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="28" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="29" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="30" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="31" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="32" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="33" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="34" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="35" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="36" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="37" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="38" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="39" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="40" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="41" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="42" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="43" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="44" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="45" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="46" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="47" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="48" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="49" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="50" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="51" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="52" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="53" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="54" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="55" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="56" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="57" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="58" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="59" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="60" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="61" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="62" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="63" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="64" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="65" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="66" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="67" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="68" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="69" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="70" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="71" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="72" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="73" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="74" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="75" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="76" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="77" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
