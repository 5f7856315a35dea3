<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="spike">
  <description>One large inner net between small inputs and a small output.</description>
  <input id="a" min="-1" max="1"/>
  <input id="b" min="-1" max="1"/>
  <mul id="mul1" a="a" b="b"/>
  <sum id="sum1">
    <term from="mul1" weight="1"/>
    <term from="a" weight="1.9"/>
    <term from="b" weight="1.9"/>
  </sum>
  <sum id="sum2">
    <term from="sum1" weight="1.9"/>
    <term from="mul1" weight="0.1"/>
  </sum>
  <gain id="gain1" from="sum2" weight="0.05"/>
  <output id="out" from="gain1"/>
</netlist>
