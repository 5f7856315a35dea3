<?xml version="1.0" encoding="UTF-8"?>
<schedule version="1" mode="per-channel" legal="true">
  <netlist version="1" name="formula">
    <description>Every kind of cell but the integrator.</description>
    <input id="a" min="-1" max="1"/>
    <input id="Δ b" min="0.5" max="2"/>
    <const id="k" value="0.75"/>
    <mul id="product" a="a" b="Δ b"/>
    <div id="quotient" a="a" b="Δ b"/>
    <sqrt id="root" from="Δ b"/>
    <gain id="half" from="a" weight="0.5"/>
    <exp id="grown" from="half"/>
    <log id="logged" from="Δ b"/>
    <tanh id="bent" from="a"/>
    <select id="pick" test="a" negative="half" otherwise="bent"/>
    <sum id="y">
      <term from="product" weight="0.25"/>
      <term from="quotient" weight="0.25"/>
      <term from="root" weight="-0.5"/>
      <term from="k" weight="0.125"/>
    </sum>
    <sum id="z">
      <term from="grown" weight="0.25"/>
      <term from="logged" weight="0.5"/>
      <term from="pick" weight="0.5"/>
    </sum>
    <output id="y" from="y" tolerance="0.05"/>
    <output id="z" from="z"/>
  </netlist>
  <target version="1" name="board12" mode="per-channel">
    <description>An illustrative 3.3 V board with 12-bit weights, 12-bit converters and a reference for each cell. Not a real part.</description>
    <rails low="0" high="3.3" headroom="0.8"/>
    <scale min-log2="-60" max-log2="60"/>
    <weights bits="12" max="3.998046875"/>
    <reference volts="2 1 0.5 0.25 0.125 0.0625 0.03125 0.015625 0.0078125 0.00390625" shared="false"/>
    <dac bits="12" channels="1024"/>
    <adc bits="12" channels="1024"/>
    <fabric cells="200000" multipliers="50000" fan-in="64"/>
    <integrator rates="100 1000 10000 100000"/>
    <errors gain="0" offset="0.00005" noise="0" sigmas="6"/>
  </target>
  <quantized>
    <input id="a" scale-log2="-1" volt-min="-0.50015627" volt-max="0.50015627" held-by="follows" held-by-net="grown"/>
    <input id="Δ b" scale-log2="-1" volt-min="0.25007811" volt-max="1.0003126" held-by="rails"/>
    <const id="k" code="309" scale-log2="-2" volt-min="0.19916015" volt-max="0.19916017" held-by="error"/>
    <mul id="product" a="a" b="Δ b" vref="0.5" scale-log2="-1" volt-min="-1.0006752" volt-max="1.0006752" held-by="rails"/>
    <div id="quotient" a="a" b="Δ b" vref="0.5" scale-log2="-1" volt-min="-1.0000501" volt-max="1.0000501" held-by="rails"/>
    <sqrt id="root" from="Δ b" vref="0.5" scale-log2="-1" volt-min="0.35355862" volt-max="0.70726728" held-by="rails"/>
    <gain id="half" from="a" code="259" weight="0.505859375" scale-log2="-1" volt-min="-0.25305874" volt-max="0.25305874" held-by="follows" held-by-net="grown"/>
    <exp id="grown" from="half" vref="0.5" scale-log2="-1" volt-min="0.30136577" volt-max="0.8294691" held-by="rails"/>
    <log id="logged" from="Δ b" vref="0.5" scale-log2="-1" volt-min="-0.34646738" volt-max="0.34677983" held-by="follows" held-by-net="Δ b"/>
    <tanh id="bent" from="a" vref="0.5" scale-log2="-1" volt-min="-0.3809127" volt-max="0.3809127" held-by="follows" held-by-net="grown"/>
    <select id="pick" test="a" negative="half" otherwise="bent" scale-log2="-1" volt-min="-0.25305874" volt-max="0.3809127" held-by="follows" held-by-net="grown"/>
    <sum id="y" scale-log2="0" volt-min="-1.2491866" volt-max="0.36735021" held-by="rails">
      <term from="product" code="256" weight="0.5"/>
      <term from="quotient" code="256" weight="0.5"/>
      <term from="root" code="-512" weight="-1"/>
      <term from="k" code="241" weight="0.470703125"/>
    </sum>
    <sum id="z" scale-log2="0" volt-min="-0.44533908" volt-max="1.1396333" held-by="rails">
      <term from="grown" code="257" weight="0.501953125"/>
      <term from="logged" code="512" weight="1"/>
      <term from="pick" code="506" weight="0.98828125"/>
    </sum>
    <output id="y" from="y"/>
    <output id="z" from="z"/>
  </quantized>
  <budget output="y" total="0.0016346502" width="1.6035533905932737" found="0.0015627826312280546" found-at="0.9919335924609376 0.5008007825390626">
    <term source="dac-quant" net="Δ b" error="0.0007300733720969948"/>
    <term source="dac-quant" net="a" error="0.00041349490007623277"/>
    <term source="adc-quant" net="y" error="0.0003307959200609862"/>
    <term source="offset" net="root" error="0.0000513234882034015"/>
    <term source="offset" net="y" error="0.0000513234882034015"/>
    <term source="offset" net="quotient" error="0.00002566174410170075"/>
    <term source="offset" net="product" error="0.00002566174410170075"/>
    <term source="const-quant" net="k" error="2.4797901400613906e-6"/>
    <term source="weight-quant" net="y" error="2.3364856847312102e-6"/>
    <term source="mul-interaction" net="quotient" error="1.2726875519212512e-6"/>
    <term source="mul-interaction" net="root" error="1.199754894478783e-7"/>
    <term source="mul-interaction" net="product" error="1.0660415392590376e-7"/>
    <term source="eval-rounding" error="1.3549400885697996e-13"/>
  </budget>
  <budget output="z" total="0.0025418292" width="1.5844919112847016" found="0.0024482304818359835" found-at="0.0019335950390625 0.5072460950390625">
    <term source="dac-quant" net="Δ b" error="0.000630605628097058"/>
    <term source="weight-quant" net="half" error="0.0004970068312374821"/>
    <term source="weight-quant" net="z" error="0.0004584562416368481"/>
    <term source="dac-quant" net="a" error="0.0003953980852780419"/>
    <term source="adc-quant" net="z" error="0.000315302814048529"/>
    <term source="offset" net="half" error="0.00007337956399767754"/>
    <term source="offset" net="logged" error="0.000048919709331165715"/>
    <term source="offset" net="bent" error="0.000048919709331165715"/>
    <term source="offset" net="z" error="0.000048919709331165715"/>
    <term source="offset" net="grown" error="0.000024459854665582857"/>
    <term source="mul-interaction" net="logged" error="3.234880417721579e-7"/>
    <term source="mul-interaction" net="bent" error="1.0161125843360798e-7"/>
    <term source="mul-interaction" net="grown" error="3.59536159293666e-8"/>
    <term source="eval-rounding" error="1.2914803263427748e-13"/>
  </budget>
  <proof method="affine" splits="1 0 0 . 0 . 0 . 0 . 1 0 . 1 0 . 1 0 . 0 . 1 0 . . . . . . 0 0 1 1 0 1 1 0 0 1 0 . . . . . . . . . . . 0 1 0 . . . 1 1 1 1 1 . . . . . . 0 0 1 . . 0 . 0 . 0 . . 0 . 0 . ."/>
</schedule>
