<target version="1"><rails low="2" high="1" headroom="0.8"/></target>
