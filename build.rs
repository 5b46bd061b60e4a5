//! Gives the Windows program its icon, its version and its manifest.

fn main() {
    let (icon, manifest) = ("assets/pushturn.ico", "assets/pushturn.manifest");
    println!("cargo::rerun-if-changed={icon}\ncargo::rerun-if-changed={manifest}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resources = winresource::WindowsResource::new();
        // The program works without them, so a missing resource compiler does not stop the build.
        if let Err(error) = resources.set_icon(icon).set_manifest_file(manifest).compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
