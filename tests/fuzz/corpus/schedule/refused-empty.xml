<schedule version="1" mode="per-channel" legal="true"/>
