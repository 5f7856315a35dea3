<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="median3">
  <description>The median of three samples.</description>
  <input id="a" min="-1" max="1"/>
  <input id="b" min="-1" max="1"/>
  <input id="c" min="-1" max="1"/>
  <sum id="a_vs_b">
    <term from="a" weight="1"/>
    <term from="b" weight="-1"/>
  </sum>
  <select id="low" test="a_vs_b" negative="a" otherwise="b"/>
  <select id="high" test="a_vs_b" negative="b" otherwise="a"/>
  <sum id="high_vs_c">
    <term from="high" weight="1"/>
    <term from="c" weight="-1"/>
  </sum>
  <select id="capped" test="high_vs_c" negative="high" otherwise="c"/>
  <sum id="low_vs_capped">
    <term from="low" weight="1"/>
    <term from="capped" weight="-1"/>
  </sum>
  <select id="middle" test="low_vs_capped" negative="capped" otherwise="low"/>
  <output id="median" from="middle"/>
</netlist>
