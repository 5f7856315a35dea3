<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true" rewrite="true">
  <netlist version="1">
    <input id="a" min="9" max="10"/>
    <input id="b" min="-1" max="1"/>
    <mul id="m" a="a" b="b"/>
    <sum id="s">
      <term from="a" weight="30"/>
      <term from="b" weight="0.1"/>
      <term from="m" weight="1"/>
      <term from="a" weight="1"/>
    </sum>
    <output id="y" from="s"/>
  </netlist>
  <target version="1" name="own" mode="per-channel">
    <rails low="0" high="3" headroom="0.8"/>
    <scale min-log2="-20" max-log2="20"/>
    <weights bits="8" max="2"/>
    <reference volts="1 0.5" shared="false"/>
    <dac bits="10" channels="4"/>
    <adc bits="10" channels="4"/>
    <fabric cells="32" multipliers="4" fan-in="3"/>
    <integrator rates="1000 10000"/>
    <errors gain="0.001" offset="0.0001" noise="0.00001" sigmas="6"/>
  </target>
  <quantized>
    <input id="a" origin="a" factor="1" shift="-9.525000000000002" zero-point="-8128" min="9" max="10" scale-log2="1" volt-min="-1.0500001" volt-max="0.94921877" held-by="rails"/>
    <input id="b" origin="b" factor="1" min="-1" max="1" scale-log2="0" volt-min="-1.0007813" volt-max="1.0007813" held-by="rails"/>
    <const id="a_zero" origin="a" code="139" value="9.525000000000002" scale-log2="-5" volt-min="0.32578124" volt-max="0.32578126" held-by="error"/>
    <sum id="a_value" origin="a" factor="1" scale-log2="-4" volt-min="0.58177" volt-max="0.646355" held-by="rails">
      <term from="a" code="2" weight="0.031496062992125984" ideal="1"/>
      <term from="a_zero" code="120" weight="1.889763779527559" ideal="1"/>
    </sum>
    <mul id="m" a="a_value" b="b" origin="m" factor="1" vref="1" scale-log2="-4" volt-min="-0.64766682" volt-max="0.64766682" held-by="rails"/>
    <const id="s_zero" origin="s" code="244" value="285.75000000000006" scale-log2="-9" volt-min="0.57187498" volt-max="0.57187502" held-by="error"/>
    <sum id="s_part" origin="s" scale-log2="-8" volt-min="1.0582445" volt-max="1.1868834" held-by="rails">
      <term from="a" code="4" weight="0.06299212598425197" ideal="30"/>
      <term from="b" code="0" weight="0" ideal="0.1"/>
      <term from="s_zero" code="125" weight="1.968503937007874" ideal="1"/>
    </sum>
    <sum id="s_part3" origin="s" scale-log2="-6" volt-min="-0.19027648" volt-max="0.18868938" held-by="error">
      <term from="m" code="17" weight="0.26771653543307083" ideal="1"/>
      <term from="a" code="1" weight="0.015748031496062992" ideal="1"/>
    </sum>
    <const id="s_zero3" origin="s" code="-498" value="-297.67500000000007" scale-log2="-8" volt-min="-1.1671876" volt-max="-1.1671874" held-by="rails"/>
    <sum id="s" origin="s" factor="0" shift="-307.20000000000005" scale-log2="-7" volt-min="-0.3071056" volt-max="0.10799045" held-by="weight" held-by-net="s">
      <term from="s_part" code="115" weight="1.811023622047244" ideal="1"/>
      <term from="s_part3" code="29" weight="0.45669291338582674" ideal="1"/>
      <term from="s_zero3" code="116" weight="1.826771653543307" ideal="1"/>
    </sum>
    <output id="y" from="s" zero-point="-1024"/>
  </quantized>
  <budget output="y" total="1.2045044487038612" width="50.200000000000045" found="1.1562896926565998" found-at="9.001757811328128 -0.9996093773437501">
    <term source="gain-error" net="s" error="0.5473488930562594"/>
    <term source="gain-error" net="s_part" error="0.29502635803005084"/>
    <term source="adc-quant" net="s" error="0.14841241803611793"/>
    <term source="const-quant" net="s_zero" error="0.026920520825811478"/>
    <term source="offset" net="s_part" error="0.025329052678164127"/>
    <term source="weight-quant" net="s_part" error="0.022076060423391317"/>
    <term source="dac-quant" net="a" error="0.01855155225451474"/>
    <term source="noise" net="s_part" error="0.015197431606898477"/>
    <term source="weight-quant" net="s" error="0.01328962998269818"/>
    <term source="offset" net="s" error="0.012664526339082063"/>
    <term source="dac-quant" net="b" error="0.01171066736066245"/>
    <term source="gain-error" net="s_part3" error="0.01154266869093508"/>
    <term source="gain-error" net="m" error="0.009894161202407877"/>
    <term source="gain-error" net="a_value" error="0.009428278651302378"/>
    <term source="noise" net="s" error="0.007598715803449238"/>
    <term source="offset" net="s_part3" error="0.006332263169541032"/>
    <term source="weight-quant" net="s_part3" error="0.004548390895096532"/>
    <term source="const-quant" net="s_zero3" error="0.004295827791352889"/>
    <term source="noise" net="s_part3" error="0.003799357901724619"/>
    <term source="const-quant" net="a_zero" error="0.0034366622330823057"/>
    <term source="weight-quant" net="a_value" error="0.0020205048299486573"/>
    <term source="offset" net="a_value" error="0.001583065792385258"/>
    <term source="offset" net="m" error="0.001583065792385258"/>
    <term source="noise" net="a_value" error="0.0009498394754311548"/>
    <term source="noise" net="m" error="0.0009498394754311548"/>
    <term source="mul-interaction" net="m" error="0.000014696390539537947"/>
    <term source="eval-rounding" error="1.5197431606898477e-11"/>
  </budget>
  <proof method="affine" splits="."/>
</schedule>
