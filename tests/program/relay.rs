//! A team that plays through one relay.

use crate::mock::length_of;
use crate::serve::Server;
use crate::*;

fn standing(server: &Server) -> Value {
    let board: Value =
        serde_json::from_str(&server.request("GET /scoreboard.json", "", "").1).unwrap();
    board["standings"][0].clone()
}

#[test]
fn the_server_ends_with_the_best_that_anyone_found_though_a_machine_dies() {
    let folder = Folder::new();
    folder.run("generate --size 12 --seed 1 -o big.json --ops-out long.json").expect(0);
    folder.write("solver.sh", "echo '{\"ops\":[{\"x\":99}]}'; cat long.json; sleep 600");
    let server = Server::start(&folder, "big.json --token real --start-in 2s");
    let arguments = |url: &str, token: &str, name: &str| {
        format!("match {url} --token {token} --time 12s --threads 1 -o {name}.json")
    };
    let mut command = folder.command(&arguments(&server.url, "real", "relay"));
    command.args([
        "--relay",
        "127.0.0.1:0",
        "--relay-token",
        "ours",
        "--no-solve",
        "--solver",
        "sh solver.sh",
    ]);
    let mut relay = Server::of(Background::of(&mut command));
    let [mut lasting, dying] =
        ["lasting", "dying"].map(|name| folder.start(&arguments(&relay.url, "ours", name)));

    folder.wait_until_verified("big.json dying.json");
    for (token, body, status) in
        [("real", ANSWER, 401), ("ours", "rubbish", 400), ("ours", ANSWER, 200)]
    {
        assert_eq!(relay.request("POST /", token, body).0, status);
    }
    drop(dying);
    assert!(lasting.child.wait().unwrap().success() && relay.run.child.wait().unwrap().success());

    let length = |name: &str| length_of(folder.read(&format!("{name}.json")).as_bytes()).unwrap();
    let standing = standing(&server);
    assert!(length("relay") <= length("lasting") && length("lasting") < length("long"));
    assert_fields(&standing, serde_json::json!({ "pairs": 72, "ops": length("relay") }));
    assert!(standing["revision"].as_u64().unwrap() <= 30);
}
