expect on 11.0 11.2 FAKE_FAIL=cudaMallocAsync:36 $T/linked-11 cudaMallocAsync <<END
cudaMallocAsync: 36
END
