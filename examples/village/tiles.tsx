<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="tiles" tilewidth="16" tileheight="16" tilecount="960" columns="32">
 <image source="tiles.png" width="512" height="480" />
 <tile id="0">
  <properties>
   <property name="b_tile" type="int" value="480" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="b_tile" type="int" value="481" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="b_tile" type="int" value="482" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="b_tile" type="int" value="483" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="b_tile" type="int" value="484" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="b_tile" type="int" value="485" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="b_tile" type="int" value="486" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="b_tile" type="int" value="487" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="b_tile" type="int" value="488" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="b_tile" type="int" value="489" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="b_tile" type="int" value="490" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="b_tile" type="int" value="491" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="b_tile" type="int" value="492" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="b_tile" type="int" value="493" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="b_tile" type="int" value="494" />
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="b_tile" type="int" value="495" />
  </properties>
 </tile>
 <tile id="16" probability="0.1">
  <properties>
   <property name="b_tile" type="int" value="496" />
  </properties>
 </tile>
 <tile id="17" probability="0.1">
  <properties>
   <property name="b_tile" type="int" value="497" />
  </properties>
 </tile>
 <tile id="18" probability="0.1">
  <properties>
   <property name="b_tile" type="int" value="498" />
  </properties>
 </tile>
 <tile id="19" probability="0.1">
  <properties>
   <property name="b_tile" type="int" value="499" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="b_tile" type="int" value="500" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 11,0 8,8 0,11" />
   </object>
  </objectgroup>
 </tile>
 <tile id="21">
  <properties>
   <property name="b_tile" type="int" value="501" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="5,0 16,0 16,11 8,8" />
   </object>
  </objectgroup>
 </tile>
 <tile id="22">
  <properties>
   <property name="b_tile" type="int" value="502" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,11 0,11" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23">
  <properties>
   <property name="b_tile" type="int" value="503" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="11,16 0,16 0,5 8,8" />
   </object>
  </objectgroup>
 </tile>
 <tile id="24">
  <properties>
   <property name="b_tile" type="int" value="504" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 11,0 11,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="b_tile" type="int" value="505" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="5,0 16,0 16,11 11,16 0,16 0,5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="26">
  <properties>
   <property name="b_tile" type="int" value="506" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,11 11,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="27">
  <properties>
   <property name="b_tile" type="int" value="507" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,5 16,16 5,16 8,8" />
   </object>
  </objectgroup>
 </tile>
 <tile id="28">
  <properties>
   <property name="b_tile" type="int" value="508" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 11,0 16,5 16,16 5,16 0,11" />
   </object>
  </objectgroup>
 </tile>
 <tile id="29">
  <properties>
   <property name="b_tile" type="int" value="509" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="5,0 16,0 16,16 5,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="30">
  <properties>
   <property name="b_tile" type="int" value="510" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 5,16 0,11" />
   </object>
  </objectgroup>
 </tile>
 <tile id="31">
  <properties>
   <property name="b_tile" type="int" value="511" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,5 16,16 0,16 0,5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="32">
  <properties>
   <property name="b_tile" type="int" value="512" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 11,0 16,5 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="33">
  <properties>
   <property name="b_tile" type="int" value="513" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="5,0 16,0 16,16 0,16 0,5" />
   </object>
  </objectgroup>
 </tile>
 <tile id="34">
  <properties>
   <property name="b_tile" type="int" value="514" />
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="b_tile" type="int" value="515" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="b_tile" type="int" value="516" />
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="b_tile" type="int" value="517" />
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="b_tile" type="int" value="518" />
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="b_tile" type="int" value="519" />
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="b_tile" type="int" value="520" />
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="b_tile" type="int" value="521" />
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="b_tile" type="int" value="522" />
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="b_tile" type="int" value="523" />
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="b_tile" type="int" value="524" />
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="b_tile" type="int" value="525" />
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="b_tile" type="int" value="526" />
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="b_tile" type="int" value="527" />
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="b_tile" type="int" value="528" />
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="b_tile" type="int" value="529" />
  </properties>
 </tile>
 <tile id="50" probability="0.5">
  <properties>
   <property name="b_tile" type="int" value="530" />
  </properties>
 </tile>
 <tile id="51" probability="0.5">
  <properties>
   <property name="b_tile" type="int" value="531" />
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="b_tile" type="int" value="532" />
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="b_tile" type="int" value="533" />
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="b_tile" type="int" value="534" />
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="b_tile" type="int" value="535" />
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="b_tile" type="int" value="536" />
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="b_tile" type="int" value="537" />
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="b_tile" type="int" value="538" />
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="b_tile" type="int" value="539" />
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="b_tile" type="int" value="540" />
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="b_tile" type="int" value="541" />
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="b_tile" type="int" value="542" />
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="b_tile" type="int" value="543" />
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="b_tile" type="int" value="544" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="b_tile" type="int" value="545" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="b_tile" type="int" value="546" />
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="b_tile" type="int" value="547" />
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="b_tile" type="int" value="548" />
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="b_tile" type="int" value="549" />
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="b_tile" type="int" value="550" />
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="b_tile" type="int" value="551" />
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="b_tile" type="int" value="552" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="b_tile" type="int" value="553" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="b_tile" type="int" value="554" />
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="b_tile" type="int" value="555" />
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="b_tile" type="int" value="556" />
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="b_tile" type="int" value="557" />
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="b_tile" type="int" value="558" />
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="b_tile" type="int" value="559" />
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="b_tile" type="int" value="560" />
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="b_tile" type="int" value="561" />
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="b_tile" type="int" value="562" />
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="b_tile" type="int" value="563" />
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="b_tile" type="int" value="564" />
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="b_tile" type="int" value="565" />
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="b_tile" type="int" value="566" />
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="b_tile" type="int" value="567" />
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="b_tile" type="int" value="568" />
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="b_tile" type="int" value="569" />
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="b_tile" type="int" value="570" />
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="b_tile" type="int" value="571" />
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="b_tile" type="int" value="572" />
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="b_tile" type="int" value="573" />
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="b_tile" type="int" value="574" />
  </properties>
 </tile>
 <tile id="95">
  <properties>
   <property name="b_tile" type="int" value="575" />
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="b_tile" type="int" value="576" />
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="b_tile" type="int" value="577" />
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="b_tile" type="int" value="578" />
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="b_tile" type="int" value="579" />
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="b_tile" type="int" value="580" />
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="b_tile" type="int" value="581" />
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="b_tile" type="int" value="582" />
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="b_tile" type="int" value="583" />
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="b_tile" type="int" value="584" />
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="b_tile" type="int" value="585" />
  </properties>
 </tile>
 <tile id="106">
  <properties>
   <property name="b_tile" type="int" value="586" />
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="b_tile" type="int" value="587" />
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="b_tile" type="int" value="588" />
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="b_tile" type="int" value="589" />
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="b_tile" type="int" value="590" />
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="b_tile" type="int" value="591" />
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="b_tile" type="int" value="592" />
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="b_tile" type="int" value="593" />
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="b_tile" type="int" value="594" />
  </properties>
 </tile>
 <tile id="115">
  <properties>
   <property name="b_tile" type="int" value="595" />
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="b_tile" type="int" value="596" />
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="b_tile" type="int" value="597" />
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="b_tile" type="int" value="598" />
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="b_tile" type="int" value="599" />
  </properties>
 </tile>
 <tile id="120">
  <properties>
   <property name="b_tile" type="int" value="600" />
  </properties>
 </tile>
 <tile id="121">
  <properties>
   <property name="b_tile" type="int" value="601" />
  </properties>
 </tile>
 <tile id="122">
  <properties>
   <property name="b_tile" type="int" value="602" />
  </properties>
 </tile>
 <tile id="123">
  <properties>
   <property name="b_tile" type="int" value="603" />
  </properties>
 </tile>
 <tile id="124">
  <properties>
   <property name="b_tile" type="int" value="604" />
  </properties>
 </tile>
 <tile id="125">
  <properties>
   <property name="b_tile" type="int" value="605" />
  </properties>
 </tile>
 <tile id="126">
  <properties>
   <property name="b_tile" type="int" value="606" />
  </properties>
 </tile>
 <tile id="127">
  <properties>
   <property name="b_tile" type="int" value="607" />
  </properties>
 </tile>
 <tile id="128">
  <properties>
   <property name="b_tile" type="int" value="608" />
  </properties>
 </tile>
 <tile id="129">
  <properties>
   <property name="b_tile" type="int" value="609" />
  </properties>
 </tile>
 <tile id="130">
  <properties>
   <property name="b_tile" type="int" value="610" />
  </properties>
 </tile>
 <tile id="131">
  <properties>
   <property name="b_tile" type="int" value="611" />
  </properties>
 </tile>
 <tile id="132">
  <properties>
   <property name="b_tile" type="int" value="612" />
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="b_tile" type="int" value="613" />
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="b_tile" type="int" value="614" />
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="b_tile" type="int" value="615" />
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="b_tile" type="int" value="616" />
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="b_tile" type="int" value="617" />
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="b_tile" type="int" value="618" />
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="b_tile" type="int" value="619" />
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="b_tile" type="int" value="620" />
  </properties>
 </tile>
 <tile id="141">
  <properties>
   <property name="b_tile" type="int" value="621" />
  </properties>
 </tile>
 <tile id="142">
  <properties>
   <property name="b_tile" type="int" value="622" />
  </properties>
 </tile>
 <tile id="143">
  <properties>
   <property name="b_tile" type="int" value="623" />
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="b_tile" type="int" value="624" />
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="b_tile" type="int" value="625" />
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="b_tile" type="int" value="626" />
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="b_tile" type="int" value="627" />
  </properties>
 </tile>
 <tile id="148">
  <properties>
   <property name="b_tile" type="int" value="628" />
  </properties>
 </tile>
 <tile id="149">
  <properties>
   <property name="b_tile" type="int" value="629" />
  </properties>
 </tile>
 <tile id="150">
  <properties>
   <property name="b_tile" type="int" value="630" />
  </properties>
 </tile>
 <tile id="151">
  <properties>
   <property name="b_tile" type="int" value="631" />
  </properties>
 </tile>
 <tile id="152">
  <properties>
   <property name="b_tile" type="int" value="632" />
  </properties>
 </tile>
 <tile id="153">
  <properties>
   <property name="b_tile" type="int" value="633" />
  </properties>
 </tile>
 <tile id="154">
  <properties>
   <property name="b_tile" type="int" value="634" />
  </properties>
 </tile>
 <tile id="155">
  <properties>
   <property name="b_tile" type="int" value="635" />
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="b_tile" type="int" value="636" />
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="b_tile" type="int" value="637" />
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="b_tile" type="int" value="638" />
  </properties>
 </tile>
 <tile id="159">
  <properties>
   <property name="b_tile" type="int" value="639" />
  </properties>
 </tile>
 <tile id="160">
  <properties>
   <property name="b_tile" type="int" value="640" />
  </properties>
 </tile>
 <tile id="161">
  <properties>
   <property name="b_tile" type="int" value="641" />
  </properties>
 </tile>
 <tile id="162">
  <properties>
   <property name="b_tile" type="int" value="642" />
  </properties>
 </tile>
 <tile id="163">
  <properties>
   <property name="b_tile" type="int" value="643" />
  </properties>
 </tile>
 <tile id="164">
  <properties>
   <property name="b_tile" type="int" value="644" />
  </properties>
 </tile>
 <tile id="165">
  <properties>
   <property name="b_tile" type="int" value="645" />
  </properties>
 </tile>
 <tile id="166">
  <properties>
   <property name="b_tile" type="int" value="646" />
  </properties>
 </tile>
 <tile id="167">
  <properties>
   <property name="b_tile" type="int" value="647" />
  </properties>
 </tile>
 <tile id="168">
  <properties>
   <property name="b_tile" type="int" value="648" />
  </properties>
 </tile>
 <tile id="169">
  <properties>
   <property name="b_tile" type="int" value="649" />
  </properties>
 </tile>
 <tile id="170">
  <properties>
   <property name="b_tile" type="int" value="650" />
  </properties>
 </tile>
 <tile id="171">
  <properties>
   <property name="b_tile" type="int" value="651" />
  </properties>
 </tile>
 <tile id="172">
  <properties>
   <property name="b_tile" type="int" value="652" />
  </properties>
 </tile>
 <tile id="173">
  <properties>
   <property name="b_tile" type="int" value="653" />
  </properties>
 </tile>
 <tile id="174">
  <properties>
   <property name="b_tile" type="int" value="654" />
  </properties>
 </tile>
 <tile id="175">
  <properties>
   <property name="b_tile" type="int" value="655" />
  </properties>
 </tile>
 <tile id="176">
  <properties>
   <property name="b_tile" type="int" value="656" />
  </properties>
 </tile>
 <tile id="177">
  <properties>
   <property name="b_tile" type="int" value="657" />
  </properties>
 </tile>
 <tile id="178">
  <properties>
   <property name="b_tile" type="int" value="658" />
  </properties>
 </tile>
 <tile id="179">
  <properties>
   <property name="b_tile" type="int" value="659" />
  </properties>
 </tile>
 <tile id="180">
  <properties>
   <property name="b_tile" type="int" value="660" />
  </properties>
 </tile>
 <tile id="181">
  <properties>
   <property name="b_tile" type="int" value="661" />
  </properties>
 </tile>
 <tile id="182">
  <properties>
   <property name="b_tile" type="int" value="662" />
  </properties>
 </tile>
 <tile id="183">
  <properties>
   <property name="b_tile" type="int" value="663" />
  </properties>
 </tile>
 <tile id="184">
  <properties>
   <property name="b_tile" type="int" value="664" />
  </properties>
 </tile>
 <tile id="185">
  <properties>
   <property name="b_tile" type="int" value="665" />
  </properties>
 </tile>
 <tile id="186">
  <properties>
   <property name="b_tile" type="int" value="666" />
  </properties>
 </tile>
 <tile id="187">
  <properties>
   <property name="b_tile" type="int" value="667" />
  </properties>
 </tile>
 <tile id="188">
  <properties>
   <property name="b_tile" type="int" value="668" />
  </properties>
 </tile>
 <tile id="189">
  <properties>
   <property name="b_tile" type="int" value="669" />
  </properties>
 </tile>
 <tile id="190">
  <properties>
   <property name="b_tile" type="int" value="670" />
  </properties>
 </tile>
 <tile id="191">
  <properties>
   <property name="b_tile" type="int" value="671" />
  </properties>
 </tile>
 <tile id="192">
  <properties>
   <property name="b_tile" type="int" value="672" />
  </properties>
 </tile>
 <tile id="193">
  <properties>
   <property name="b_tile" type="int" value="673" />
  </properties>
 </tile>
 <tile id="194">
  <properties>
   <property name="b_tile" type="int" value="674" />
  </properties>
 </tile>
 <tile id="195">
  <properties>
   <property name="b_tile" type="int" value="675" />
  </properties>
 </tile>
 <tile id="196">
  <properties>
   <property name="b_tile" type="int" value="676" />
  </properties>
 </tile>
 <tile id="197">
  <properties>
   <property name="b_tile" type="int" value="677" />
  </properties>
 </tile>
 <tile id="198">
  <properties>
   <property name="b_tile" type="int" value="678" />
  </properties>
 </tile>
 <tile id="199">
  <properties>
   <property name="b_tile" type="int" value="679" />
  </properties>
 </tile>
 <tile id="200">
  <properties>
   <property name="b_tile" type="int" value="680" />
  </properties>
 </tile>
 <tile id="201">
  <properties>
   <property name="b_tile" type="int" value="681" />
  </properties>
 </tile>
 <tile id="202">
  <properties>
   <property name="b_tile" type="int" value="682" />
  </properties>
 </tile>
 <tile id="203">
  <properties>
   <property name="b_tile" type="int" value="683" />
  </properties>
 </tile>
 <tile id="204">
  <properties>
   <property name="b_tile" type="int" value="684" />
  </properties>
 </tile>
 <tile id="205">
  <properties>
   <property name="b_tile" type="int" value="685" />
  </properties>
 </tile>
 <tile id="206">
  <properties>
   <property name="b_tile" type="int" value="686" />
  </properties>
 </tile>
 <tile id="207">
  <properties>
   <property name="b_tile" type="int" value="687" />
  </properties>
 </tile>
 <tile id="208">
  <properties>
   <property name="b_tile" type="int" value="688" />
  </properties>
 </tile>
 <tile id="209">
  <properties>
   <property name="b_tile" type="int" value="689" />
  </properties>
 </tile>
 <tile id="210">
  <properties>
   <property name="b_tile" type="int" value="690" />
  </properties>
 </tile>
 <tile id="211">
  <properties>
   <property name="b_tile" type="int" value="691" />
  </properties>
 </tile>
 <tile id="212">
  <properties>
   <property name="b_tile" type="int" value="692" />
  </properties>
 </tile>
 <tile id="213">
  <properties>
   <property name="b_tile" type="int" value="693" />
  </properties>
 </tile>
 <tile id="214">
  <properties>
   <property name="b_tile" type="int" value="694" />
  </properties>
 </tile>
 <tile id="215">
  <properties>
   <property name="b_tile" type="int" value="695" />
  </properties>
 </tile>
 <tile id="216">
  <properties>
   <property name="b_tile" type="int" value="696" />
  </properties>
 </tile>
 <tile id="217">
  <properties>
   <property name="b_tile" type="int" value="697" />
  </properties>
 </tile>
 <tile id="218">
  <properties>
   <property name="b_tile" type="int" value="698" />
  </properties>
 </tile>
 <tile id="219">
  <properties>
   <property name="b_tile" type="int" value="699" />
  </properties>
 </tile>
 <tile id="220">
  <properties>
   <property name="b_tile" type="int" value="700" />
  </properties>
 </tile>
 <tile id="221">
  <properties>
   <property name="b_tile" type="int" value="701" />
  </properties>
 </tile>
 <tile id="222">
  <properties>
   <property name="b_tile" type="int" value="702" />
  </properties>
 </tile>
 <tile id="223">
  <properties>
   <property name="b_tile" type="int" value="703" />
  </properties>
 </tile>
 <tile id="224">
  <properties>
   <property name="b_tile" type="int" value="704" />
  </properties>
 </tile>
 <tile id="225">
  <properties>
   <property name="b_tile" type="int" value="705" />
  </properties>
 </tile>
 <tile id="226">
  <properties>
   <property name="b_tile" type="int" value="706" />
  </properties>
 </tile>
 <tile id="227">
  <properties>
   <property name="b_tile" type="int" value="707" />
  </properties>
 </tile>
 <tile id="228">
  <properties>
   <property name="b_tile" type="int" value="708" />
  </properties>
 </tile>
 <tile id="229">
  <properties>
   <property name="b_tile" type="int" value="709" />
  </properties>
 </tile>
 <tile id="230">
  <properties>
   <property name="b_tile" type="int" value="710" />
  </properties>
 </tile>
 <tile id="231">
  <properties>
   <property name="b_tile" type="int" value="711" />
  </properties>
 </tile>
 <tile id="232">
  <properties>
   <property name="b_tile" type="int" value="712" />
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="b_tile" type="int" value="713" />
  </properties>
 </tile>
 <tile id="234">
  <properties>
   <property name="b_tile" type="int" value="714" />
  </properties>
 </tile>
 <tile id="235">
  <properties>
   <property name="b_tile" type="int" value="715" />
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="b_tile" type="int" value="716" />
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="b_tile" type="int" value="717" />
  </properties>
 </tile>
 <tile id="238">
  <properties>
   <property name="b_tile" type="int" value="718" />
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="b_tile" type="int" value="719" />
  </properties>
 </tile>
 <tile id="240">
  <properties>
   <property name="b_tile" type="int" value="720" />
  </properties>
 </tile>
 <tile id="241">
  <properties>
   <property name="b_tile" type="int" value="721" />
  </properties>
 </tile>
 <tile id="242">
  <properties>
   <property name="b_tile" type="int" value="722" />
  </properties>
 </tile>
 <tile id="243">
  <properties>
   <property name="b_tile" type="int" value="723" />
  </properties>
 </tile>
 <tile id="244">
  <properties>
   <property name="b_tile" type="int" value="724" />
  </properties>
 </tile>
 <tile id="245">
  <properties>
   <property name="b_tile" type="int" value="725" />
  </properties>
 </tile>
 <tile id="246">
  <properties>
   <property name="b_tile" type="int" value="726" />
  </properties>
 </tile>
 <tile id="247">
  <properties>
   <property name="b_tile" type="int" value="727" />
  </properties>
 </tile>
 <tile id="248">
  <properties>
   <property name="b_tile" type="int" value="728" />
  </properties>
 </tile>
 <tile id="249">
  <properties>
   <property name="b_tile" type="int" value="729" />
  </properties>
 </tile>
 <tile id="250">
  <properties>
   <property name="b_tile" type="int" value="730" />
  </properties>
 </tile>
 <tile id="251">
  <properties>
   <property name="b_tile" type="int" value="731" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="7" width="13" height="7">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="252">
  <properties>
   <property name="b_tile" type="int" value="732" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="8" width="12" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="253">
  <properties>
   <property name="b_tile" type="int" value="733" />
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="b_tile" type="int" value="734" />
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="b_tile" type="int" value="735" />
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="b_tile" type="int" value="736" />
  </properties>
 </tile>
 <tile id="257">
  <properties>
   <property name="b_tile" type="int" value="737" />
  </properties>
 </tile>
 <tile id="258">
  <properties>
   <property name="b_tile" type="int" value="738" />
  </properties>
 </tile>
 <tile id="259">
  <properties>
   <property name="b_tile" type="int" value="739" />
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="b_tile" type="int" value="740" />
  </properties>
 </tile>
 <tile id="261">
  <properties>
   <property name="b_tile" type="int" value="741" />
  </properties>
 </tile>
 <tile id="262">
  <properties>
   <property name="b_tile" type="int" value="742" />
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="b_tile" type="int" value="743" />
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="b_tile" type="int" value="744" />
  </properties>
 </tile>
 <tile id="265">
  <properties>
   <property name="b_tile" type="int" value="745" />
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="b_tile" type="int" value="746" />
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="b_tile" type="int" value="747" />
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="b_tile" type="int" value="748" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="7" width="13" height="7">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="269">
  <properties>
   <property name="b_tile" type="int" value="749" />
  </properties>
 </tile>
 <tile id="270">
  <properties>
   <property name="b_tile" type="int" value="750" />
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="b_tile" type="int" value="751" />
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="b_tile" type="int" value="752" />
  </properties>
 </tile>
 <tile id="273">
  <properties>
   <property name="b_tile" type="int" value="753" />
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="b_tile" type="int" value="754" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="6" />
  </objectgroup>
 </tile>
 <tile id="275">
  <properties>
   <property name="b_tile" type="int" value="755" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="5" y="10" width="11" height="5" />
  </objectgroup>
 </tile>
 <tile id="276">
  <properties>
   <property name="b_tile" type="int" value="756" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="10" width="16" height="5" />
  </objectgroup>
 </tile>
 <tile id="277">
  <properties>
   <property name="b_tile" type="int" value="757" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="10" width="11" height="5" />
  </objectgroup>
 </tile>
 <tile id="278">
  <properties>
   <property name="b_tile" type="int" value="758" />
  </properties>
 </tile>
 <tile id="279">
  <properties>
   <property name="b_tile" type="int" value="759" />
  </properties>
 </tile>
 <tile id="280">
  <properties>
   <property name="b_tile" type="int" value="760" />
  </properties>
 </tile>
 <tile id="281">
  <properties>
   <property name="b_tile" type="int" value="761" />
  </properties>
 </tile>
 <tile id="282">
  <properties>
   <property name="b_tile" type="int" value="762" />
  </properties>
 </tile>
 <tile id="283">
  <properties>
   <property name="b_tile" type="int" value="763" />
  </properties>
 </tile>
 <tile id="284">
  <properties>
   <property name="b_tile" type="int" value="764" />
  </properties>
 </tile>
 <tile id="285">
  <properties>
   <property name="b_tile" type="int" value="765" />
  </properties>
 </tile>
 <tile id="286">
  <properties>
   <property name="b_tile" type="int" value="766" />
  </properties>
 </tile>
 <tile id="287">
  <properties>
   <property name="b_tile" type="int" value="767" />
  </properties>
 </tile>
 <tile id="288">
  <properties>
   <property name="b_tile" type="int" value="768" />
  </properties>
 </tile>
 <tile id="289">
  <properties>
   <property name="b_tile" type="int" value="769" />
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="b_tile" type="int" value="770" />
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="b_tile" type="int" value="771" />
  </properties>
 </tile>
 <tile id="292">
  <properties>
   <property name="b_tile" type="int" value="772" />
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="b_tile" type="int" value="773" />
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="b_tile" type="int" value="774" />
  </properties>
 </tile>
 <tile id="295">
  <properties>
   <property name="b_tile" type="int" value="775" />
  </properties>
 </tile>
 <tile id="296">
  <properties>
   <property name="b_tile" type="int" value="776" />
  </properties>
 </tile>
 <tile id="297">
  <properties>
   <property name="b_tile" type="int" value="777" />
  </properties>
 </tile>
 <tile id="298">
  <properties>
   <property name="b_tile" type="int" value="778" />
  </properties>
 </tile>
 <tile id="299">
  <properties>
   <property name="b_tile" type="int" value="779" />
  </properties>
 </tile>
 <tile id="300">
  <properties>
   <property name="b_tile" type="int" value="780" />
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="b_tile" type="int" value="781" />
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="b_tile" type="int" value="782" />
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="b_tile" type="int" value="783" />
  </properties>
 </tile>
 <tile id="304">
  <properties>
   <property name="b_tile" type="int" value="784" />
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="b_tile" type="int" value="785" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="4" y="9" width="8" height="4" />
  </objectgroup>
 </tile>
 <tile id="306">
  <properties>
   <property name="b_tile" type="int" value="786" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="4" y="3" width="12" height="11" />
  </objectgroup>
 </tile>
 <tile id="307">
  <properties>
   <property name="b_tile" type="int" value="787" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="3" width="13" height="11" />
  </objectgroup>
 </tile>
 <tile id="308">
  <properties>
   <property name="b_tile" type="int" value="788" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="4" y="9" width="6" height="4" />
  </objectgroup>
 </tile>
 <tile id="309">
  <properties>
   <property name="b_tile" type="int" value="789" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="5" y="10" width="11" height="5" />
   <object id="2" x="5" y="10" width="6" height="6" />
  </objectgroup>
 </tile>
 <tile id="310">
  <properties>
   <property name="b_tile" type="int" value="790" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="10" width="11" height="5" />
   <object id="2" x="5" y="10" width="6" height="6" />
  </objectgroup>
 </tile>
 <tile id="311">
  <properties>
   <property name="b_tile" type="int" value="791" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="5" y="0" width="6" height="16" />
  </objectgroup>
 </tile>
 <tile id="312">
  <properties>
   <property name="b_tile" type="int" value="792" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="313">
  <properties>
   <property name="b_tile" type="int" value="793" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="314">
  <properties>
   <property name="b_tile" type="int" value="794" />
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="b_tile" type="int" value="795" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="8" width="10" height="6">
    <ellipse />
   </object>
  </objectgroup>
 </tile>
 <tile id="316">
  <properties>
   <property name="b_tile" type="int" value="796" />
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="b_tile" type="int" value="797" />
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="b_tile" type="int" value="798" />
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="b_tile" type="int" value="799" />
  </properties>
 </tile>
 <tile id="320">
  <properties>
   <property name="b_tile" type="int" value="800" />
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="b_tile" type="int" value="801" />
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="b_tile" type="int" value="802" />
  </properties>
 </tile>
 <tile id="323">
  <properties>
   <property name="b_tile" type="int" value="803" />
  </properties>
 </tile>
 <tile id="324">
  <properties>
   <property name="b_tile" type="int" value="804" />
  </properties>
 </tile>
 <tile id="325">
  <properties>
   <property name="b_tile" type="int" value="805" />
  </properties>
 </tile>
 <tile id="326">
  <properties>
   <property name="b_tile" type="int" value="806" />
  </properties>
 </tile>
 <tile id="327">
  <properties>
   <property name="b_tile" type="int" value="807" />
  </properties>
 </tile>
 <tile id="328">
  <properties>
   <property name="b_tile" type="int" value="808" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="5" y="10" width="11" height="5" />
   <object id="2" x="5" y="0" width="6" height="15" />
  </objectgroup>
 </tile>
 <tile id="329">
  <properties>
   <property name="b_tile" type="int" value="809" />
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="10" width="11" height="5" />
   <object id="2" x="5" y="0" width="6" height="15" />
  </objectgroup>
 </tile>
 <tile id="330">
  <properties>
   <property name="b_tile" type="int" value="810" />
  </properties>
 </tile>
 <tile id="331">
  <properties>
   <property name="b_tile" type="int" value="811" />
  </properties>
 </tile>
 <tile id="332">
  <properties>
   <property name="b_tile" type="int" value="812" />
  </properties>
 </tile>
 <tile id="333">
  <properties>
   <property name="b_tile" type="int" value="813" />
  </properties>
 </tile>
 <tile id="334">
  <properties>
   <property name="b_tile" type="int" value="814" />
  </properties>
 </tile>
 <tile id="335">
  <properties>
   <property name="b_tile" type="int" value="815" />
  </properties>
 </tile>
 <tile id="336">
  <properties>
   <property name="b_tile" type="int" value="816" />
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="b_tile" type="int" value="817" />
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="b_tile" type="int" value="818" />
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="b_tile" type="int" value="819" />
  </properties>
 </tile>
 <tile id="340">
  <properties>
   <property name="b_tile" type="int" value="820" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="b_tile" type="int" value="821" />
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="b_tile" type="int" value="822" />
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="b_tile" type="int" value="823" />
  </properties>
 </tile>
 <tile id="344">
  <properties>
   <property name="b_tile" type="int" value="824" />
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="b_tile" type="int" value="825" />
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="b_tile" type="int" value="826" />
  </properties>
 </tile>
 <tile id="347">
  <properties>
   <property name="b_tile" type="int" value="827" />
  </properties>
 </tile>
 <tile id="348">
  <properties>
   <property name="b_tile" type="int" value="828" />
  </properties>
 </tile>
 <tile id="349">
  <properties>
   <property name="b_tile" type="int" value="829" />
  </properties>
 </tile>
 <tile id="350">
  <properties>
   <property name="b_tile" type="int" value="830" />
  </properties>
 </tile>
 <tile id="351">
  <properties>
   <property name="b_tile" type="int" value="831" />
  </properties>
 </tile>
 <tile id="352">
  <properties>
   <property name="b_tile" type="int" value="832" />
  </properties>
 </tile>
 <tile id="353">
  <properties>
   <property name="b_tile" type="int" value="833" />
  </properties>
 </tile>
 <tile id="354">
  <properties>
   <property name="b_tile" type="int" value="834" />
  </properties>
 </tile>
 <tile id="355">
  <properties>
   <property name="b_tile" type="int" value="835" />
  </properties>
 </tile>
 <tile id="356">
  <properties>
   <property name="b_tile" type="int" value="836" />
  </properties>
 </tile>
 <tile id="357">
  <properties>
   <property name="b_tile" type="int" value="837" />
  </properties>
 </tile>
 <tile id="358">
  <properties>
   <property name="b_tile" type="int" value="838" />
  </properties>
 </tile>
 <tile id="359">
  <properties>
   <property name="b_tile" type="int" value="839" />
  </properties>
 </tile>
 <tile id="360">
  <properties>
   <property name="b_tile" type="int" value="840" />
  </properties>
 </tile>
 <tile id="361">
  <properties>
   <property name="b_tile" type="int" value="841" />
  </properties>
 </tile>
 <tile id="362">
  <properties>
   <property name="b_tile" type="int" value="842" />
  </properties>
 </tile>
 <tile id="363">
  <properties>
   <property name="b_tile" type="int" value="843" />
  </properties>
 </tile>
 <tile id="364">
  <properties>
   <property name="b_tile" type="int" value="844" />
  </properties>
 </tile>
 <tile id="365">
  <properties>
   <property name="b_tile" type="int" value="845" />
  </properties>
 </tile>
 <tile id="366">
  <properties>
   <property name="b_tile" type="int" value="846" />
  </properties>
 </tile>
 <tile id="367">
  <properties>
   <property name="b_tile" type="int" value="847" />
  </properties>
 </tile>
 <tile id="368">
  <properties>
   <property name="b_tile" type="int" value="848" />
  </properties>
 </tile>
 <tile id="369">
  <properties>
   <property name="b_tile" type="int" value="849" />
  </properties>
 </tile>
 <tile id="370">
  <properties>
   <property name="b_tile" type="int" value="850" />
  </properties>
 </tile>
 <tile id="371">
  <properties>
   <property name="b_tile" type="int" value="851" />
  </properties>
 </tile>
 <tile id="372">
  <properties>
   <property name="b_tile" type="int" value="852" />
  </properties>
 </tile>
 <tile id="373">
  <properties>
   <property name="b_tile" type="int" value="853" />
  </properties>
 </tile>
 <tile id="374">
  <properties>
   <property name="b_tile" type="int" value="854" />
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="b_tile" type="int" value="855" />
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="b_tile" type="int" value="856" />
  </properties>
 </tile>
 <tile id="377">
  <properties>
   <property name="b_tile" type="int" value="857" />
  </properties>
 </tile>
 <tile id="378">
  <properties>
   <property name="b_tile" type="int" value="858" />
  </properties>
 </tile>
 <tile id="379">
  <properties>
   <property name="b_tile" type="int" value="859" />
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="b_tile" type="int" value="860" />
  </properties>
 </tile>
 <tile id="381">
  <properties>
   <property name="b_tile" type="int" value="861" />
  </properties>
 </tile>
 <tile id="382">
  <properties>
   <property name="b_tile" type="int" value="862" />
  </properties>
 </tile>
 <tile id="383">
  <properties>
   <property name="b_tile" type="int" value="863" />
  </properties>
 </tile>
 <tile id="384">
  <properties>
   <property name="b_tile" type="int" value="864" />
  </properties>
 </tile>
 <tile id="385">
  <properties>
   <property name="b_tile" type="int" value="865" />
  </properties>
 </tile>
 <tile id="386">
  <properties>
   <property name="b_tile" type="int" value="866" />
  </properties>
 </tile>
 <tile id="387">
  <properties>
   <property name="b_tile" type="int" value="867" />
  </properties>
 </tile>
 <tile id="388">
  <properties>
   <property name="b_tile" type="int" value="868" />
  </properties>
 </tile>
 <tile id="389">
  <properties>
   <property name="b_tile" type="int" value="869" />
  </properties>
 </tile>
 <tile id="390">
  <properties>
   <property name="b_tile" type="int" value="870" />
  </properties>
 </tile>
 <tile id="391">
  <properties>
   <property name="b_tile" type="int" value="871" />
  </properties>
 </tile>
 <tile id="392">
  <properties>
   <property name="b_tile" type="int" value="872" />
  </properties>
 </tile>
 <tile id="393">
  <properties>
   <property name="b_tile" type="int" value="873" />
  </properties>
 </tile>
 <tile id="394">
  <properties>
   <property name="b_tile" type="int" value="874" />
  </properties>
 </tile>
 <tile id="395">
  <properties>
   <property name="b_tile" type="int" value="875" />
  </properties>
 </tile>
 <tile id="396">
  <properties>
   <property name="b_tile" type="int" value="876" />
  </properties>
 </tile>
 <tile id="397">
  <properties>
   <property name="b_tile" type="int" value="877" />
  </properties>
 </tile>
 <tile id="398">
  <properties>
   <property name="b_tile" type="int" value="878" />
  </properties>
 </tile>
 <tile id="399">
  <properties>
   <property name="b_tile" type="int" value="879" />
  </properties>
 </tile>
 <tile id="400">
  <properties>
   <property name="b_tile" type="int" value="880" />
  </properties>
 </tile>
 <tile id="401">
  <properties>
   <property name="b_tile" type="int" value="881" />
  </properties>
 </tile>
 <tile id="402">
  <properties>
   <property name="b_tile" type="int" value="882" />
  </properties>
 </tile>
 <tile id="403">
  <properties>
   <property name="b_tile" type="int" value="883" />
  </properties>
 </tile>
 <tile id="404">
  <properties>
   <property name="b_tile" type="int" value="884" />
  </properties>
 </tile>
 <tile id="405">
  <properties>
   <property name="b_tile" type="int" value="885" />
  </properties>
 </tile>
 <tile id="406">
  <properties>
   <property name="b_tile" type="int" value="886" />
  </properties>
 </tile>
 <tile id="407">
  <properties>
   <property name="b_tile" type="int" value="887" />
  </properties>
 </tile>
 <tile id="408">
  <properties>
   <property name="b_tile" type="int" value="888" />
  </properties>
 </tile>
 <tile id="409">
  <properties>
   <property name="b_tile" type="int" value="889" />
  </properties>
 </tile>
 <tile id="410">
  <properties>
   <property name="b_tile" type="int" value="890" />
  </properties>
 </tile>
 <tile id="411">
  <properties>
   <property name="b_tile" type="int" value="891" />
  </properties>
 </tile>
 <tile id="412">
  <properties>
   <property name="b_tile" type="int" value="892" />
  </properties>
 </tile>
 <tile id="413">
  <properties>
   <property name="b_tile" type="int" value="893" />
  </properties>
 </tile>
 <tile id="414">
  <properties>
   <property name="b_tile" type="int" value="894" />
  </properties>
 </tile>
 <tile id="415">
  <properties>
   <property name="b_tile" type="int" value="895" />
  </properties>
 </tile>
 <tile id="416">
  <properties>
   <property name="b_tile" type="int" value="896" />
  </properties>
 </tile>
 <tile id="417">
  <properties>
   <property name="b_tile" type="int" value="897" />
  </properties>
 </tile>
 <tile id="418">
  <properties>
   <property name="b_tile" type="int" value="898" />
  </properties>
 </tile>
 <tile id="419">
  <properties>
   <property name="b_tile" type="int" value="899" />
  </properties>
 </tile>
 <tile id="420">
  <properties>
   <property name="b_tile" type="int" value="900" />
  </properties>
 </tile>
 <tile id="421">
  <properties>
   <property name="b_tile" type="int" value="901" />
  </properties>
 </tile>
 <tile id="422">
  <properties>
   <property name="b_tile" type="int" value="902" />
  </properties>
 </tile>
 <tile id="423">
  <properties>
   <property name="b_tile" type="int" value="903" />
  </properties>
 </tile>
 <tile id="424">
  <properties>
   <property name="b_tile" type="int" value="904" />
  </properties>
 </tile>
 <tile id="425">
  <properties>
   <property name="b_tile" type="int" value="905" />
  </properties>
 </tile>
 <tile id="426">
  <properties>
   <property name="b_tile" type="int" value="906" />
  </properties>
 </tile>
 <tile id="427">
  <properties>
   <property name="b_tile" type="int" value="907" />
  </properties>
 </tile>
 <tile id="428">
  <properties>
   <property name="b_tile" type="int" value="908" />
  </properties>
 </tile>
 <tile id="429">
  <properties>
   <property name="b_tile" type="int" value="909" />
  </properties>
 </tile>
 <tile id="430">
  <properties>
   <property name="b_tile" type="int" value="910" />
  </properties>
 </tile>
 <tile id="431">
  <properties>
   <property name="b_tile" type="int" value="911" />
  </properties>
 </tile>
 <tile id="432">
  <properties>
   <property name="b_tile" type="int" value="912" />
  </properties>
 </tile>
 <tile id="433">
  <properties>
   <property name="b_tile" type="int" value="913" />
  </properties>
 </tile>
 <tile id="434">
  <properties>
   <property name="b_tile" type="int" value="914" />
  </properties>
 </tile>
 <tile id="435">
  <properties>
   <property name="b_tile" type="int" value="915" />
  </properties>
 </tile>
 <tile id="436">
  <properties>
   <property name="b_tile" type="int" value="916" />
  </properties>
 </tile>
 <tile id="437">
  <properties>
   <property name="b_tile" type="int" value="917" />
  </properties>
 </tile>
 <tile id="438">
  <properties>
   <property name="b_tile" type="int" value="918" />
  </properties>
 </tile>
 <tile id="439">
  <properties>
   <property name="b_tile" type="int" value="919" />
  </properties>
 </tile>
 <tile id="440">
  <properties>
   <property name="b_tile" type="int" value="920" />
  </properties>
 </tile>
 <tile id="441">
  <properties>
   <property name="b_tile" type="int" value="921" />
  </properties>
 </tile>
 <tile id="442">
  <properties>
   <property name="b_tile" type="int" value="922" />
  </properties>
 </tile>
 <tile id="443">
  <properties>
   <property name="b_tile" type="int" value="923" />
  </properties>
 </tile>
 <tile id="444">
  <properties>
   <property name="b_tile" type="int" value="924" />
  </properties>
 </tile>
 <tile id="445">
  <properties>
   <property name="b_tile" type="int" value="925" />
  </properties>
 </tile>
 <tile id="446">
  <properties>
   <property name="b_tile" type="int" value="926" />
  </properties>
 </tile>
 <tile id="447">
  <properties>
   <property name="b_tile" type="int" value="927" />
  </properties>
 </tile>
 <tile id="448">
  <properties>
   <property name="b_tile" type="int" value="928" />
  </properties>
 </tile>
 <tile id="449">
  <properties>
   <property name="b_tile" type="int" value="929" />
  </properties>
 </tile>
 <tile id="450">
  <properties>
   <property name="b_tile" type="int" value="930" />
  </properties>
 </tile>
 <tile id="451">
  <properties>
   <property name="b_tile" type="int" value="931" />
  </properties>
 </tile>
 <tile id="452">
  <properties>
   <property name="b_tile" type="int" value="932" />
  </properties>
 </tile>
 <tile id="453">
  <properties>
   <property name="b_tile" type="int" value="933" />
  </properties>
 </tile>
 <tile id="454">
  <properties>
   <property name="b_tile" type="int" value="934" />
  </properties>
 </tile>
 <tile id="455">
  <properties>
   <property name="b_tile" type="int" value="935" />
  </properties>
 </tile>
 <tile id="456">
  <properties>
   <property name="b_tile" type="int" value="936" />
  </properties>
 </tile>
 <tile id="457">
  <properties>
   <property name="b_tile" type="int" value="937" />
  </properties>
 </tile>
 <tile id="458">
  <properties>
   <property name="b_tile" type="int" value="938" />
  </properties>
 </tile>
 <tile id="459">
  <properties>
   <property name="b_tile" type="int" value="939" />
  </properties>
 </tile>
 <tile id="460">
  <properties>
   <property name="b_tile" type="int" value="940" />
  </properties>
 </tile>
 <tile id="461">
  <properties>
   <property name="b_tile" type="int" value="941" />
  </properties>
 </tile>
 <tile id="462">
  <properties>
   <property name="b_tile" type="int" value="942" />
  </properties>
 </tile>
 <tile id="463">
  <properties>
   <property name="b_tile" type="int" value="943" />
  </properties>
 </tile>
 <tile id="464">
  <properties>
   <property name="b_tile" type="int" value="944" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="Grass" color="#6db052" tile="0" probability="1" />
   <wangcolor name="Path" color="#d9b57c" tile="15" probability="1" />
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="18" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2" />
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1" />
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2" />
   <wangtile tileid="4" wangid="0,1,0,1,0,2,0,1" />
   <wangtile tileid="5" wangid="0,1,0,1,0,2,0,2" />
   <wangtile tileid="6" wangid="0,2,0,1,0,2,0,1" />
   <wangtile tileid="7" wangid="0,2,0,1,0,2,0,2" />
   <wangtile tileid="8" wangid="0,1,0,2,0,1,0,1" />
   <wangtile tileid="9" wangid="0,1,0,2,0,1,0,2" />
   <wangtile tileid="10" wangid="0,2,0,2,0,1,0,1" />
   <wangtile tileid="11" wangid="0,2,0,2,0,1,0,2" />
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1" />
   <wangtile tileid="13" wangid="0,1,0,2,0,2,0,2" />
   <wangtile tileid="14" wangid="0,2,0,2,0,2,0,1" />
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2" />
  </wangset>
  <wangset name="Water" type="corner" tile="-1">
   <wangcolor name="Water" color="#4496c8" tile="34" probability="1" />
   <wangtile tileid="20" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="21" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="22" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="23" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="24" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="25" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="26" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="27" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="28" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="29" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="30" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="31" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="32" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="34" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Holes" type="corner" tile="-1">
   <wangcolor name="Hole" color="#46291f" tile="49" probability="1" />
   <wangtile tileid="35" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="36" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="37" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="38" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="39" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="40" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="41" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="42" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="43" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="44" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="45" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="46" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="47" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="48" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="50" wangid="0,1,0,1,0,1,0,1" />
   <wangtile tileid="51" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
