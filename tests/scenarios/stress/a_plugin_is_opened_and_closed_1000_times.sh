expect on 12.0 12.0 $T/host reload $T/plugin.so
expect on 12.0 12.0 $T/host reload $T/plugin-static.so
