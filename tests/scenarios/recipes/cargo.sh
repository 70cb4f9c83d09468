export CARGO_HOME=$PWD/cargo
mkdir -p src sys/src
printf '%s\n' '[package]' 'name = "sys"' 'version = "1.0.0"' >sys/Cargo.toml
cat >sys/build.rs <<END
fn main() {
    println!("cargo:rustc-link-search=$CUDA_HOME/lib");
    println!("cargo:rustc-link-lib=cudart");
}
END
cat >sys/src/lib.rs <<END
extern "C" {
    pub fn cudaRuntimeGetVersion(version: *mut i32) -> i32;
    pub fn cudaStreamGetDevice(stream: usize, device: *mut i32) -> i32;
}
END
printf '%s\n' '[package]' 'name = "program"' 'version = "1.0.0"' 'edition = "2021"' \
    '[dependencies]' 'sys = { path = "sys" }' >Cargo.toml
cat >src/main.rs <<END
fn main() {
    let (mut version, mut device) = (0, 0);
    unsafe {
        sys::cudaRuntimeGetVersion(&mut version);
        sys::cudaStreamGetDevice(0, &mut device);
    }
    println!("runtime {}", version);
}
END

quietly cargo build --offline
dies_on_the_oldest target/debug/program

printf '%s\n' 'fn main() {' "$(recipe 'Cargo')" '}' >build.rs
quietly cargo build --offline
works target/debug/program
