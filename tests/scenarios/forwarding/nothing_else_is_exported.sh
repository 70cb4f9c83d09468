for table in driver $MAJORS; do names $table; done >cuda_names
exports $SHIM >exported
expect grep -vxFf cuda_names exported <<END
__asan_default_options
__gmon_start__
cudashim_available
cudashim_library_path
cudashim_library_problem
cudashim_library_version
cudashim_private_entry
cudashim_private_front_entry
cudashim_route_of
cudashim_since
dlsym
END
