# The device runtime has machine code for each GPU, and PTX only for the newest.
expect causes --driver 13.0 --arch 80,90 $T/kernels/own/features-dynamic <<<True
expect causes --driver 13.0 --arch 90 $NEW/features-dynamic <<<'newer-ptx:sm_90 False'
expect json report 'j["advice"][0]' <<<'* needs for these kernels: * install --driver 13.0 compiler && *'
expect causes --driver 13.0 --arch 90 --fail-on stub $NEW/features-dynamic <<<'newer-ptx:sm_90 False'
expect json report 'j["causes"][0]["text"]' <<<'* cannot be lowered, so users need a compiler.'
