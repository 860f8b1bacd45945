// Joins, chats and moves.
using System;
using System.Threading;
using Hovershell;

static class Program
{
    static void Main(string[] args)
    {
        using (var client = new Client())
        {
            Joined joined = null;
            Said said = null;
            Score start = null;
            bool moved = false;
            client.OnError += error => { throw new Exception(error.Message); };
            client.Closed += error => { throw new Exception("closed", error); };
            client.OnSaid += line => said = line;
            client.OnJoined += answer =>
            {
                joined = answer;
                client.SendSay(new Say { Text = "hello" });
            };
            client.OnState += state =>
            {
                var me = state.Scores.Find(score => score.Seat == joined.Seat);
                if (me == null || !me.Alive || state.Phase != "playing") return;
                if (start == null || start.Deaths != me.Deaths) start = me;
                client.SendInput(new Input { MoveX = start.X < state.Width / 2 ? 1 : -1, MoveY = start.Y < state.Height / 2 ? 1 : -1 });
                moved |= me.Ack > 0 && (me.X != start.X || me.Y != start.Y) && state.Terrain.Tiles != "";
            };
            client.Connect(new Uri(args[0])).Wait();
            client.SendJoin(new Join { Name = "mono", Room = "mono", Seats = 2, Bots = "easy" }).Wait();
            for (; said == null || !moved; Thread.Sleep(5)) client.Poll();
            Console.WriteLine("{0} joined; {1} said {2}; moved", joined.Name, said.From, said.Text);
        }
    }
}
