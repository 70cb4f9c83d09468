# nvcc leaves the linked fat binary empty, and the driver links the inputs.
new_nvcc -rdc=true -arch=compute_90 -DPROGRAM -o linked $ROOT/tests/kernels/answer.cu
expect causes --driver 13.0 --arch 90 linked <<<'newer-ptx:sm_90 False'
expect causes --driver $NEW_NVCC_RELEASE --arch 80 linked <<<'no-code:sm_80 False'
expect json report 'j["causes"][0]["text"]' <<<'* It has PTX * for compute_90.'
expect causes --driver $NEW_NVCC_RELEASE --arch 90 linked <<<True

expect causes --driver 13.0 --arch 90 $NEW/default.ptx <<<'newer-ptx:sm_90 False'
expect causes --driver 13.0 --arch 80,90 $NEW/sm80.cubin <<<'no-code:sm_90 False'
