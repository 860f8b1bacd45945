// Returns the server's Sample as an Echo.
using System;
using System.Threading;

static class Program
{
    static void Main(string[] args)
    {
        using (var client = new Kinds.Client())
        {
            bool closed = false;
            client.OnSample += sample => client.SendEchoBack(new Kinds.Echo { Kinds = sample.Kinds });
            client.Closed += error => closed = true;
            client.Connect(new Uri(args[0])).Wait();
            client.SendHello(new Kinds.Hello()).Wait();
            for (; !closed; Thread.Sleep(5)) client.Poll();
        }
    }
}
