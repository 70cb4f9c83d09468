image newer.ptx ptx:75:10.0
for pair in 11.0=7.0 11.8=7.8 12.0=8.0 12.4=8.4 12.6=8.5 12.9=8.8 13.5=9.5; do
    expect strict ${pair%=*} 11.0 $K/loads-11 module=newer.ptx <<END
  sm_90 gets new PTX ${pair#*=}: 0
module: 0
END
done

# As people write it.
printf '/* a\r\n comment */\r\n\t.version\t9.5 // .version 7.0\r\n.target debug , sm_75\r\n' >typed.ptx
expect loads module-file=typed.ptx <<END
  sm_90 gets new PTX 9.0: 0
module-file: 0
END
