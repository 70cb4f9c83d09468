image own.ptx ptx:75:9.0
image newer.ptx ptx:75:9.5
expect loads STRICT_QUIET=1 link-freed=own.ptx link-freed=newer.ptx <<<$'link-freed: 0\nlink-freed: 0'
expect keep 'arch|^link' compiles link-freed=own.ptx,newer.ptx <<END
  nvJitLink -arch=sm_90 -maxrregcount=40
link-freed: 0
END
