# A wrapper shows by dropping the words past its arguments.
# each: M in $MAJORS
on $LATEST $NEWEST $T/linked-$M every | sed -n 's/ lost an argument.*//p' >wrapped
expect grep -c '^cuModuleLoadData$' wrapped <<<1
expect drop 'ModuleLoad|Library(Load|Unload|GetKernel$|GetModule)|cuLink|FatBinary$|GetProcAddress|EntryPoint' \
    cat wrapped </dev/null
