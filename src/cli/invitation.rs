//! What a host prints for the others: the command that joins it, and the address of its site.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// The text for a host that listens on `address`.
pub fn invitation(address: SocketAddr, password: &str, has_site: bool) -> String {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(if_addrs::Interface::is_oper_up);
    let own: Vec<IpAddr> = interfaces.map(|interface| interface.ip()).collect();
    // Cargo sets this for the programs that it runs.
    let program = if std::env::var_os("CARGO").is_some() { "cargo run --" } else { "surefoot" };
    let for_browsers = if has_site { for_browsers(address, password, &own) } else { String::new() };
    text(program, address, password, &own) + &for_browsers
}

fn for_browsers(address: SocketAddr, password: &str, own: &[IpAddr]) -> String {
    let link = |ip| format!("\n  http://{}/", SocketAddr::new(ip, address.port()));
    let links: String = reachable(address.ip(), own).into_iter().map(link).collect();
    let password = if password.is_empty() { String::new() } else { format!("\nand give the password {password}") };
    format!("\nOr open this in a browser:{links}{password}")
}

/// `own` are the addresses of this machine.
fn text(program: &str, address: SocketAddr, password: &str, own: &[IpAddr]) -> String {
    // Quoted as a POSIX shell and PowerShell read it. A password that was made up needs no quotes.
    let quoted = shlex::try_quote(password).unwrap_or_default();
    let flag = if password.is_empty() { String::new() } else { format!(" --password {quoted}") };
    // A shell may take the brackets of an IPv6 address for a pattern.
    let quote = if address.is_ipv6() { "\"" } else { "" };
    let command =
        |ip: &IpAddr| format!("\n  {program} join {quote}{}{quote}{flag}", SocketAddr::new(*ip, address.port()));
    let ips = reachable(address.ip(), own);
    let heading = match ips[..] {
        [ip] if ip.is_loopback() && address.ip() == Ipv4Addr::UNSPECIFIED => {
            "This machine is on no network. On it, join with:"
        }
        [ip] if ip.is_loopback() => "To let other machines in, use --listen 0.0.0.0:7777. On this one, join with:",
        [_] => "Others join with this, and may add --name and their name:",
        _ => "Others join with the one of these that is on their network, and may add --name and their name:",
    };
    format!("Listening on {address}\n{heading}{}", ips.iter().map(command).collect::<String>())
}

/// The addresses that lead to a host that listens on `ip`. Those of a home or a school network come first.
fn reachable(ip: IpAddr, own: &[IpAddr]) -> Vec<IpAddr> {
    let is_useful = |own: &IpAddr| match own {
        IpAddr::V4(own) => ip.is_ipv4() && !own.is_loopback(),
        IpAddr::V6(own) => ip.is_ipv6() && !own.is_loopback() && !own.is_unicast_link_local(),
    };
    let mut ips: Vec<IpAddr> = own.iter().copied().filter(|own| ip.is_unspecified() && is_useful(own)).collect();
    // Containers and virtual machines usually have networks of their own in 172.16.0.0/12.
    ips.sort_by_key(|ip| matches!(ip, IpAddr::V4(ip) if !ip.is_private() || ip.octets()[0] == 172));
    if ips.is_empty() { vec![from_this_machine(ip)] } else { ips }
}

/// The address at which this machine reaches a host on it that listens on `ip`.
pub fn from_this_machine(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(listen: &str, password: &str, own: &[&str]) -> Vec<String> {
        let own: Vec<IpAddr> = own.iter().map(|ip| ip.parse().unwrap()).collect();
        text("surefoot", listen.parse().unwrap(), password, &own)
            .lines()
            .skip(2)
            .map(|line| line.trim().into())
            .collect()
    }

    #[test]
    fn a_host_on_every_address_names_those_that_others_can_dial() {
        let own = ["127.0.0.1", "172.17.0.1", "fe80::1", "192.168.1.20"];
        let wanted = ["192.168.1.20", "172.17.0.1"].map(|ip| format!("surefoot join {ip}:7777 --password ab-cd"));
        assert_eq!(commands("0.0.0.0:7777", "ab-cd", &own), wanted);
        assert_eq!(commands("127.0.0.1:9", "", &own), ["surefoot join 127.0.0.1:9"]);
        assert_eq!(commands("[::]:9", "", &own), ["surefoot join \"[::1]:9\""]);
    }

    #[test]
    fn browsers_get_a_link_and_the_password() {
        let text = for_browsers("0.0.0.0:7777".parse().unwrap(), "ab-cd", &["192.168.1.20".parse().unwrap()]);
        assert!(text.ends_with("\n  http://192.168.1.20:7777/\nand give the password ab-cd"), "{text}");
    }

    #[test]
    fn a_password_stays_text_in_the_command() {
        let password = "it's $(my) `own`; really";
        let words = shlex::split(&commands("10.0.0.2:9", password, &[])[0]).unwrap();
        assert_eq!(words, ["surefoot", "join", "10.0.0.2:9", "--password", password]);
    }
}
